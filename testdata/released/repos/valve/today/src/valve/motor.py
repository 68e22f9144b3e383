# Implements: VLV-1
def close():
    return True
