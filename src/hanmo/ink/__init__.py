"""Geometry that knows no Chinese: separate, thin, sweep, rasterise and trace."""
