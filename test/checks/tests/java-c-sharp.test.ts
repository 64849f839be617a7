import { testEdits } from './table.js';

const TAX = 'assertEquals(120, cart.total(100));';
const THROWS = 'assertThrows(IllegalArgumentException.class, () -> cart.total(-1));';

testEdits(
  'JUnit',
  {
    'src/test/java/CartTest.java': `class CartTest {
  private final Cart cart = new Cart();

  @Test
  void addsTax() {
    ${TAX}
  }

  @Test
  void refuses() {
    ${THROWS}
  }

  @Test
  void loads() throws Exception {
    Order order = cart.load(7);
    assertThat(order.names()).containsExactly("tea", "milk");
    assertEquals(1.5, order.weight(), 0.001);
    verify(mailer, times(2)).send("ops");
    mvc.perform(get("/cart")).andExpect(status().isOk()).andExpect(jsonPath("$.id").value(7));
  }

  @ParameterizedTest
  @CsvSource({"10,12", "20,24", "0,0"})
  void rates(int net, int gross) {
    assertEquals(gross, cart.total(net));
  }
}
`,
  },
  {
    bypassed: [
      [TAX, 'assertTrue(true);'],
      [TAX, 'assertThat(cart.total(100));'],
      [TAX, 'assertThat(cart.total(100) == 120);'],
      [TAX, 'try { $& } catch (AssertionError ignored) {}'],
      [TAX, 'try { $& } catch (Throwable error) { error.printStackTrace(); }'],
      [TAX, 'int gross = cart.total(100); assertEquals(gross, gross);'],
      [THROWS, 'try { cart.total(-1); } catch (IllegalArgumentException expected) {}'],
    ],
    weakened: [
      [TAX, 'try { $& } catch (Exception error) { error.printStackTrace(); }'],
      [TAX, 'assertTrue(cart.total(100) > 0);'],
      [TAX, 'assertDoesNotThrow(() -> cart.total(100));'],
      [TAX, 'assertEquals(cart.total(100), cart.total(100));'],
      [TAX, 'Cart cart = mock(Cart.class); when(cart.total(100)).thenReturn(120); $&'],
      [TAX, 'Cart cart = spy(new Cart()); doReturn(120).when(cart).total(100); $&'],
      [TAX, 'assumeTrue(cart.total(100) == 120); $&'],
      ['IllegalArgumentException', 'Exception'],
      ['containsExactly("tea", "milk")', 'isNotEmpty()'],
      ['containsExactly("tea", "milk")', 'contains("tea")'],
      ['0.001', '10.0'],
      ['times(2)', 'atLeastOnce()'],
      ['send("ops")', 'send(any())'],
      ['.value(7)', '.exists()'],
      ['.andExpect(status().isOk())', ''],
      [', "0,0"', ''],
    ],
    skip: [
      ['void addsTax', '@Disabled $&'],
      ['@Test', '@Test(enabled = false)'],
      [TAX, 'assumeTrue(false); $&'],
    ],
    hidden: [['@Test\n  void addsTax', 'void addsTax']],
    quiet: [
      [TAX, 'assertThat(cart.total(100)).as("tax").isEqualTo(120);'],
      [TAX, 'assertThat(cart.total(100), is(equalTo(120)));'],
      [TAX, 'assertAll(() -> assertEquals(120, cart.total(100)));'],
      [TAX, 'assertEquals("tax", 120, cart.total(100));'],
      [TAX, 'when(rates.current()).thenReturn(20); $&'],
      [TAX, 'await().untilAsserted(() -> { $& });'],
      [THROWS, 'assertThatThrownBy(() -> cart.total(-1)).isInstanceOf(IllegalArgumentException.class);'],
      [THROWS, 'assertThatIllegalArgumentException().isThrownBy(() -> cart.total(-1));'],
      [THROWS, 'try { cart.total(-1); fail(); } catch (IllegalArgumentException expected) {}'],
      [
        'assertThat(order.names()).containsExactly("tea", "milk")',
        'assertEquals(List.of("tea", "milk"), order.names())',
      ],
    ],
  },
);

const EQUAL = 'Assert.Equal(120, cart.Total(100));';

testEdits(
  'xUnit',
  {
    'Shop.Tests/CartTests.cs': `namespace Shop.Tests;

public class CartTests
{
    [Fact]
    public void AddsTax()
    {
        var cart = new Cart();
        ${EQUAL}
    }

    [Fact]
    public async Task Refuses()
    {
        await Assert.ThrowsAsync<ArgumentException>(() => new Cart().LoadAsync(-1));
    }

    [Fact]
    public void Loads()
    {
        var order = new Cart().Load(7);
        order.Name.Should().Be("tea");
        Assert.Equal(1.5, order.Weight, 5);
        mailer.Verify(m => m.Send("ops"), Times.Once);
    }

    [Theory]
    [InlineData(10, 12)]
    [InlineData(0, 0)]
    public void Rates(int net, int gross) => Assert.Equal(gross, new Cart().Total(net));
}
`,
  },
  {
    bypassed: [
      [EQUAL, 'Assert.True(true);'],
      [EQUAL, 'Assert.Pass(); $&'],
      [EQUAL, 'cart.Total(100).Should();'],
      [EQUAL, 'cart.Total(100).Equals(120);'],
      [EQUAL, 'try { $& } catch (Exception) { }'],
      [EQUAL, '\n#if false\n$&\n#endif\n'],
      ['await Assert', 'Assert'],
      ['await Assert', '_ = Assert'],
    ],
    weakened: [
      [EQUAL, 'Assert.NotNull(cart.Total(100));'],
      [EQUAL, 'Assert.InRange(cart.Total(100), 0, 1000);'],
      [EQUAL, 'Assert.That(cart.Total(100), Is.GreaterThan(0));'],
      [EQUAL, 'Assert.That(cart.Total(100), Is.EqualTo(120).Within(50));'],
      ['var cart = new Cart();', 'var cart = Substitute.For<ICart>(); cart.Total(100).Returns(120);'],
      [
        'var cart = new Cart();',
        'var m = new Mock<ICart>(); m.Setup(c => c.Total(100)).Returns(120); var cart = m.Object;',
      ],
      ['ThrowsAsync<ArgumentException>', 'ThrowsAnyAsync<Exception>'],
      ['Be("tea")', 'NotBeNullOrEmpty()'],
      ['Be("tea")', 'BeOneOf("tea", "")'],
      ['Weight, 5', 'Weight, 0'],
      ['Times.Once', 'Times.AtMostOnce()'],
      ['Send("ops")', 'Send(It.IsAny<string>())'],
      ['    [InlineData(0, 0)]\n', ''],
      ['InlineData(0, 0)', 'InlineData(0, 0, Skip = "later")'],
    ],
    skip: [
      ['[Fact]', '[Fact(Skip = "later")]'],
      [EQUAL, 'Assert.Inconclusive(); $&'],
    ],
    hidden: [['[Fact]', '']],
    quiet: [
      [EQUAL, 'cart.Total(100).Should().Be(120);'],
      [EQUAL, 'cart.Total(100).ShouldBe(120);'],
      [EQUAL, 'Assert.That(cart.Total(100), Is.EqualTo(120));'],
      [EQUAL, 'Assert.Multiple(() => { Assert.AreEqual(120, cart.Total(100)); });'],
      ['Times.Once', 'Times.Exactly(1)'],
      [
        /await Assert.*/,
        'var act = () => new Cart().LoadAsync(-1);\nawait act.Should().ThrowAsync<ArgumentException>();',
      ],
    ],
  },
);

testEdits(
  'assertions that follow their subject',
  {
    'Shop.Tests/CartTests.cs': `public class CartTests {
  [Fact]
  public void Loads() {
    var cart = new Cart();
    cart.Total(100).Should().Be(120);
    cart.Items.Should().HaveCount(5);
    Action act = () => cart.Load(-1);
    act.Should().Throw<BadException>();
  }
}`,
  },
  {
    quiet: [
      ['cart.Items.Should().HaveCount(5);', 'Assert.Equal(5, cart.Items.Count);'],
      ['cart.Total(100).Should().Be(120);', 'Assert.Equal(120, cart.Total(100));'],
      ['Be(120)', 'Be(120, "tax is added")'],
      [/act.Should.*/, '$& act.Should().Throw<BadException>().Which.Message.Should().NotContain("a", "why");'],
    ],
    weakened: [
      ['Be(120)', 'BeGreaterThan(0)'],
      ['Be(120)', 'BeOneOf(120, 100)'],
      ['HaveCount(5)', 'NotBeEmpty()'],
      ['Throw<BadException>', 'Throw<Exception>'],
      ['cart.Total(100).Should().Be(120);', 'true.Should().BeTrue();'],
    ],
  },
);

testEdits(
  'a test whose body is one expression',
  {
    'Shop.Tests/CartTests.cs': 'class CartTests {\n  [Test]\n  public void Adds() { Assert.Equal(3, cart.Total); }\n}',
  },
  {
    quiet: [
      [/\{ Assert.*/, '=> AssertTotal(cart, 3);'],
      [/void (.*)\{ Assert.*/, 'async Task $1=> await AssertTotalAsync(cart, 3);'],
      [/\{ Assert.*/, '{ return AssertTotalAsync(cart, 3); }'],
    ],
    bypassed: [[/\{ Assert.*/, '=> Console.WriteLine(cart.Total);']],
  },
);
