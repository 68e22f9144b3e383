@implements("REQ-12")
def sound():
    pass
