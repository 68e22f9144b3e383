# Implements: DSN-1
# [impl->dsn~charger~1]
def open_gate():
    pass
