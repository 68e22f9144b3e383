from shop.cart import Cart


def test_total():
    cart = Cart()
    assert cart.total([10]) == 12
