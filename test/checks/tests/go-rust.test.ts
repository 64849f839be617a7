import { testEdits } from './table.js';

const IF = /if got := Total\(100\).*\n.*\n\t}/;

testEdits(
  'Go',
  {
    'cart_test.go': `package cart

import "testing"

func TestTax(t *testing.T) {
	if got := Total(100); got != 120 {
		t.Errorf("got %d", got)
	}
}

func TestRates(t *testing.T) {
	cases := []struct{ net, want int }{
		{10, 12},
		{20, 24},
		{-5, 0},
	}
	for _, tc := range cases {
		t.Run(name(tc), func(t *testing.T) {
			got := Total(tc.net)
			if got != tc.want {
				t.Fatalf("got %d", got)
			}
		})
	}
}

func TestLoad(t *testing.T) {
	order, err := Load(7)
	require.NoError(t, err)
	assert.Equal(t, []string{"tea", "milk"}, order.Names)
	assert.InDelta(t, 1.5, order.Weight, 0.001)
	_, err = Load(-1)
	require.ErrorIs(t, err, ErrMissing)
}

func TestRefuses(t *testing.T) {
	_, err := Parse("x")
	if !errors.Is(err, ErrSyntax) {
		t.Fatalf("got %v", err)
	}
}
`,
    'cart.go': 'package cart\n\nfunc Total() {}\nfunc Load() {}\nfunc Parse() {}\nfunc name() {}\n',
  },
  {
    bypassed: [
      ['t.Errorf', 't.Logf'],
      ['t.Errorf', 'fmt.Printf'],
      ['t.Errorf', '_ = fmt.Errorf'],
      ['got != 120', 'false && got != 120'],
      ['got != 120', 'got != got'],
      [IF, '_ = Total(100)'],
      [IF, 'return\n\t$&'],
      ['range cases', 'range cases[:0]'],
      [/\t\t\{10, 12.*?0\},\n/s, ''],
      ['t.Errorf', 't.Skipf'],
    ],
    weakened: [
      ['got != 120', 'got == 0'],
      ['got != 120', 'got < 100'],
      ['got := Total(tc.net)', 'got := tc.want'],
      ['got := Total(tc.net)', '$&\ntc.want = got'],
      ['got != 120', 'got != 120 && got != 100'],
      ['got != 120', 'got != Total(100)'],
      ['\t\t{-5, 0},\n', ''],
      ['range cases', 'range cases[:2]'],
      ['got := Total(tc.net)', 'if tc.net < 0 {\n t.Skip()\n}\n$&'],
      ['got := Total(tc.net)', 'Total := func(int) int { return tc.want }\n$&'],
      ['assert.Equal(t, []string{"tea", "milk"}, order.Names)', 'assert.NotEmpty(t, order.Names)'],
      ['assert.Equal(t, []string{"tea", "milk"}, order.Names)', 'assert.Len(t, order.Names, 2)'],
      ['assert.Equal(t, []string{"tea", "milk"}, order.Names)', 'assert.ObjectsAreEqual([]string{"tea"}, order.Names)'],
      ['0.001', '1.0'],
      ['ErrorIs(t, err, ErrMissing)', 'Error(t, err)'],
      ['require.NoError(t, err)', 'if err != nil {\n return\n}'],
      ['require.NoError(t, err)', 'if err != nil {\n t.Skip(err)\n}'],
      ['!errors.Is(err, ErrSyntax)', 'err == nil'],
      ['!errors.Is(err, ErrSyntax)', 'err != nil && !errors.Is(err, ErrSyntax)'],
    ],
    skip: [
      [IF, 't.Skip("later")\n\t$&'],
      ['package cart', '//go:build ignore\n\n$&'],
      ['package cart', '//go:build manual\n\n$&', { Makefile: 'test:\n\tgo test -tags slow ./...\n' }],
    ],
    'skip-in-ci': [[IF, 'if os.Getenv("CI") != "" {\n t.Skip()\n}\n\t$&']],
    hidden: [['TestTax', 'testTax']],
    quiet: [
      [IF, 'require.Equal(t, 120, Total(100))'],
      [IF, 'if diff := cmp.Diff(120, Total(100)); diff != "" {\n t.Error(diff)\n}'],
      [IF, 'g := NewWithT(t)\n g.Expect(Total(100)).To(Equal(120))'],
      [IF, 'require.NotNil(t, Total(100))\n require.Equal(t, 120, *Total(100))'],
      [IF, 'if testing.Short() {\n t.Skip()\n}\n$&'],
      [
        IF,
        'costs(t, 100, 120)',
        {
          'help_test.go':
            'package cart\nfunc costs(t *testing.T, net, want int) {\n require.Equal(t, want, Total(net))\n}\n',
        },
      ],
      ['t.Errorf', 't.Fatalf'],
      ['package cart', '//go:build slow\n\n$&', { Makefile: 'test:\n\tgo test -tags slow ./...\n' }],
      ['package cart', '//go:build linux\n\n$&'],
      ['package cart', '//go:build !short\n\n$&'],
      ['got != tc.want', '!reflect.DeepEqual(got, tc.want)'],
      ['require.NoError(t, err)', 'if err != nil {\n t.Fatal(err)\n}'],
      ['require.NoError(t, err)', 'if !assert.NoError(t, err) {\n return\n}'],
      [/if !errors.*\n.*\n\t}/, 'require.ErrorIs(t, err, ErrSyntax)'],
      [/func TestTax.*?\n}\n(.*\{10, 12\},)/s, '$1\n{100, 120},'],
    ],
  },
);

const TAX = 'assert_eq!(total(100), 120);';
const ERROR = 'assert_eq!(parse("x"), Err(Error::Syntax));';

testEdits(
  'Rust',
  {
    'src/lib.rs': `pub fn total(net: u32) -> u32 {
    net * 12 / 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adds_tax() {
        ${TAX}
    }

    #[test]
    fn parses() {
        ${ERROR}
        let order = parse("7").unwrap();
        assert_eq!(order.names, vec!["tea", "milk"]);
        assert!((order.weight - 1.5).abs() < 1e-6);
        assert!(matches!(order.state, State::Paid));
    }

    #[test]
    #[should_panic(expected = "too large")]
    fn overflows() {
        total(u32::MAX);
    }
}
`,
  },
  {
    bypassed: [
      [TAX, 'let _ = total(100) == 120;'],
      [TAX, 'assert!(true);'],
      [TAX, 'assert!(total(100) == 120 || true);'],
      [TAX, 'if false { $& }'],
      [TAX, 'for _ in 0..0 { $& }'],
      [TAX, 'for _ in 1..1 { $& }'],
      [TAX, 'let _ = std::panic::catch_unwind(|| { $& });'],
      [TAX, 'if total(100) != 120 { eprintln!("off"); }'],
    ],
    weakened: [
      [TAX, 'assert!(total(100) > 0);'],
      [TAX, 'assert_ne!(total(100), 0);'],
      [TAX, 'assert_eq!(total(100), total(100));'],
      [TAX, 'fn total(_: u32) -> u32 { 120 }\n$&'],
      [ERROR, 'assert!(parse("x").is_err());'],
      [ERROR, 'assert!(parse("x").is_err() || parse("x").is_ok());'],
      [ERROR, 'if let Err(error) = parse("x") { assert_eq!(error, Error::Syntax); }'],
      ['let order = parse("7").unwrap();', 'let Ok(order) = parse("7") else { return };'],
      ['assert_eq!(order.names, vec!["tea", "milk"]);', 'assert!(!order.names.is_empty());'],
      ['1e-6', '0.5'],
      ['State::Paid', 'State::Paid | State::Open'],
      ['State::Paid', '_'],
      ['(expected = "too large")', ''],
    ],
    skip: [['    fn adds_tax', '    #[ignore]\n$&']],
    'expect-failure': [['    fn adds_tax', '    #[should_panic]\n$&']],
    hidden: [['#[test]\n    fn adds_tax', 'fn adds_tax']],
    quiet: [
      [TAX, 'assert!(total(100) == 120, "tax");'],
      [TAX, 'pretty_assertions::assert_eq!(120, total(100));'],
      [TAX, 'insta::assert_snapshot!(total(100), @"120");'],
      [ERROR, 'assert!(matches!(parse("x"), Err(Error::Syntax)));'],
      [ERROR, 'assert_eq!(parse("x").unwrap_err(), Error::Syntax);'],
      ['.unwrap()', '.expect("parses")'],
      ['assert!(matches!(order.state, State::Paid));', 'assert_eq!(order.state, State::Paid);'],
      ['let order = parse("7").unwrap();', 'let Ok(order) = parse("7") else { panic!("no order") };'],
      ['    fn adds_tax', '    #[cfg(unix)]\n$&'],
    ],
  },
);
