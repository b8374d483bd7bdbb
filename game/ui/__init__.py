"""Everything that touches pygame: window, devices, drawing, screens and sound."""
