from shop.price import gross


class Cart:
    def total(self, amounts):
        return sum(gross(amount) for amount in amounts)
