# Umsetzung: ENT-1
GRENZE = 999
