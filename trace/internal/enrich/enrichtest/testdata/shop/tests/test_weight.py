from shop.weight import net


def test_net():
    assert net(3, 1) == 2
