def net(weight, tare):
    return weight - tare
