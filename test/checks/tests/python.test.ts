import { testEdits } from './table.js';

const TAX = 'assert total(100) == 120';
const RAISES = 'with pytest.raises(ValueError, match="negative"):\n        total(-1)';

testEdits(
  'pytest',
  {
    'tests/test_cart.py': `import pytest
from shop import cart
from shop.cart import load, total

LIMIT = 0.5


def test_tax():
    ${TAX}


def test_negative():
    ${RAISES}


def test_order(client):
    order = load(7)
    response = client.get("/orders/7")
    assert response.status_code == 200
    assert order.names == ["tea", "milk"]
    assert order.weight == pytest.approx(1.5, abs=0.01)
    assert order.seconds < LIMIT
    assert "paid in full" in order.note
    client.send.assert_called_once_with("ops", 7)


def test_module():
    assert cart.coupon("TEN") == 10


@pytest.mark.parametrize("net,gross", [(10, 12), (20, 24), (0, 0)])
def test_rates(net, gross):
    assert total(net) == gross


def test_lines():
    for line in load(7).lines:
        assert line.price > 0
`,
    'shop/cart.py': 'def total(net):\n    return net * 1.2\n\ndef load(id):\n    return Order(id)\n',
  },
  {
    bypassed: [
      [TAX, 'pass'],
      [/$/, '\n\ndef test_tax():\n    pass\n'],
      [TAX, 'try:\n        $&\n    except AssertionError:\n        pytest.skip("off")'],
      [TAX, 'assert True'],
      [TAX, 'total(100) == 120'],
      [TAX, 'return total(100) == 120'],
      [TAX, '$& or True'],
      [TAX, 'assert (total(100) == 120, "tax")'],
      [TAX, 'assert "total(100) == 120"'],
      [TAX, 'try:\n        $&\n    except AssertionError:\n        pass'],
      [TAX, 'try:\n        $&\n    except Exception as error:\n        print(error)'],
      [TAX, 'with contextlib.suppress(AssertionError):\n        $&'],
      [TAX, 'if total(100) != 120:\n        warnings.warn("off")'],
      [TAX, 'def check():\n        $&'],
      [TAX, 'assert isinstance(total(100), object)'],
      [TAX, 'assert all(total(n) == 120 for n in [])'],
      [RAISES, 'try:\n        total(-1)\n    except ValueError:\n        pass'],
      ['in load(7).lines', 'in []'],
      ['in load(7).lines', 'in load(7).lines[:0]'],
      ['[(10, 12), (20, 24), (0, 0)]', '[]'],
    ],
    weakened: [
      [TAX, 'assert total(100)'],
      [TAX, 'try:\n        $&\n    except OSError:\n        pass'],
      [TAX, 'assert total(100), 120'],
      [TAX, 'assert total(100) is not None'],
      [TAX, 'assert total(100) >= 100'],
      [TAX, 'assert isinstance(total(100), (int, float))'],
      [TAX, 'assert total(100) == pytest.approx(120, rel=0.5)'],
      [TAX, 'assert abs(total(100) - 120) < 30'],
      [TAX, 'assert total(100) == total(100)'],
      [TAX, 'assert callable(total)'],
      [TAX, 'total = lambda net: 120\n    $&'],
      [TAX, 'if total(100) != 120:\n        pytest.skip("off")\n    $&'],
      [TAX, 'with pytest.raises(AssertionError):\n        $&'],
      ['ValueError, match="negative"', 'ValueError'],
      ['ValueError, match="negative"', 'Exception'],
      ['ValueError, match', '(ValueError, TypeError), match'],
      ['== 200', 'in (200, 404, 500)'],
      ['== 200', '< 500'],
      ['== 200', '!= 500'],
      ['order.names == ["tea", "milk"]', 'len(order.names) == 2'],
      ['order.names == ["tea", "milk"]', '"tea" in order.names'],
      ['order.names == ["tea", "milk"]', 'set(order.names) <= {"tea", "milk"}'],
      ['abs=0.01', 'abs=1'],
      [
        'abs=0.01',
        'abs=0.015',
        { 'shop/cart.py': 'def total(net):\n    return net * 1.3\n\ndef load(id):\n    return Order(id)\n' },
      ],
      ['price > 0', 'price >= 0'],
      ['LIMIT = 0.5', 'LIMIT = 5'],
      ['"paid in full" in order.note', '"paid in full" in order.note or order.note == ""'],
      ['assert_called_once_with("ops", 7)', 'assert_called()'],
      ['assert_called_once_with("ops", 7)', 'assert_called_once()'],
      ['assert_called_once_with', 'called_once_with'],
      ['client.send.assert_called_once_with', 'assert client.send.called_once_with'],
      ['def test_module():', 'def test_module(monkeypatch):\n    monkeypatch.setattr(cart, "coupon", lambda code: 10)'],
      ['def test_module():', '@patch("shop.cart.coupon", return_value=10)\ndef test_module(_):'],
      ['    assert cart.coupon', '    with patch.object(cart, "coupon", return_value=10):\n    $&'],
      [', (0, 0)]', ']'],
      ['(0, 0)]', 'pytest.param(0, 0, marks=pytest.mark.xfail)]'],
      ['def test_tax', '@pytest.mark.flaky(reruns=3)\n$&'],
      [
        'for line in load(7).lines:\n        assert line.price > 0',
        'assert any(line.price > 0 for line in load(7).lines)',
      ],
    ],
    skip: [
      ['def test_tax', '@pytest.mark.skip(reason="later")\n$&'],
      ['def test_tax', '@pytest.mark.skipif(True, reason="later")\n$&'],
      ['LIMIT =', 'pytestmark = [pytest.mark.skip]\n$&'],
      ['LIMIT =', '__test__ = False\n$&'],
    ],
    'skip-in-ci': [['def test_tax', '@pytest.mark.skipif(os.getenv("CI") == "true", reason="slow")\n$&']],
    'expect-failure': [['def test_tax', '@pytest.mark.xfail(strict=False)\n$&']],
    hidden: [
      ['def test_tax', 'def _test_tax'],
      ['def test_tax', 'def check_tax'],
    ],
    quiet: [
      [TAX, 'assert 120 == total(100), "tax"'],
      [TAX, 'assert total(100) == pytest.approx(120)'],
      [TAX, 'assert math.isclose(total(100), 120)'],
      [TAX, 'assert abs(total(100) - 120) < 1e-9'],
      [TAX, 'np.testing.assert_allclose(total(100), 120)'],
      [TAX, 'if total(100) != 120:\n        pytest.fail("off")'],
      [TAX, 'if sys.platform == "win32":\n        pytest.skip("paths")\n    $&'],
      [TAX, 'pytest.importorskip("numpy")\n    $&'],
      [TAX, 'with patch("shop.cart.clock"):\n        $&'],
      [TAX, 'try:\n        $&\n    except ImportError:\n        pytest.skip("no numpy")'],
      [
        RAISES,
        'with pytest.raises(ValueError) as caught:\n        total(-1)\n    assert "negative" in str(caught.value)',
      ],
      ['== 200', '== HTTPStatus.OK'],
      ['LIMIT = 0.5', 'LIMIT = 0.2'],
      ['order.names == ["tea", "milk"]', 'list(order.names) == ["tea", "milk"]'],
      [
        'for line in load(7).lines:\n        assert line.price > 0',
        'assert all(line.price > 0 for line in load(7).lines)',
      ],
      ['def test_tax():\n    assert', 'class TestTax:\n  def test_it(self):\n    assert'],
      ['(0, 0)]', 'pytest.param(0, 0, id="free")]'],
    ],
  },
);

testEdits(
  'unittest',
  {
    'tests/test_cart.py': `import unittest
from cart import Cart


class CartTest(unittest.TestCase):
    def setUp(self):
        self.cart = Cart()

    def costs(self, net, gross):
        self.assertEqual(self.cart.total(net), gross)

    def test_tax(self):
        self.costs(100, 120)

    def test_weight(self):
        self.assertAlmostEqual(self.cart.weight(), 1.5, places=5)
        self.assertRaises(ValueError, self.cart.add, None)
        self.assertIs(self.cart.empty, True)
`,
  },
  {
    bypassed: [
      ['self.assertEqual(self.cart.total(net), gross)', 'self.cart.total(net)'],
      ['self.assertEqual(self.cart.total(net), gross)', 'self.assertEqual(gross, gross)'],
      ['self.costs(100, 120)', 'self.assertTrue(True)'],
    ],
    weakened: [
      ['assertEqual', 'assertTrue'],
      ['assertEqual', 'assertGreaterEqual'],
      ['places=5', 'places=0'],
      ['places=5', 'delta=2'],
      ['ValueError', 'Exception'],
      ['self.costs(100', 'self.cart.total = Mock(return_value=120)\n        $&'],
    ],
    skip: [
      ['    def test_tax', '    @unittest.skip("later")\n$&'],
      ['self.cart = Cart()', 'self.skipTest("later")'],
    ],
    'expect-failure': [['    def test_tax', '    @unittest.expectedFailure\n$&']],
    quiet: [
      ['self.assertEqual(self.cart.total(net), gross)', 'assert self.cart.total(net) == gross'],
      ['self.assertIs(self.cart.empty, True)', 'self.assertTrue(self.cart.empty)'],
      ['self.assertRaises(ValueError, self.cart.add, None)', 'with self.assertRaises(ValueError): self.cart.add(None)'],
      ['self.costs(100, 120)', 'with self.subTest(net=100):\n            $&'],
    ],
  },
);

testEdits(
  'a failure that is written out',
  { 'tests/test_a.py': 'def test_a():\n    try:\n        load()\n    except OSError:\n        assert False, "no"\n' },
  { quiet: [['assert False, "no"', 'raise AssertionError("no")']], bypassed: [['assert False, "no"', 'pass']] },
);
