def step0():
    return 0


def step1():
    return step0()


def step2():
    return step1()


def step3():
    return step2()


def step4():
    return step3()


def step5():
    return step4()


def step6():
    return step5()


def step7():
    return step6()


def step8():
    return step7()


def step9():
    return step8()
