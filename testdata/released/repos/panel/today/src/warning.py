# Implements: PNL-1
WARNING = "trocken"
