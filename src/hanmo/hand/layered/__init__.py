"""The default engine: plan the layout, pick the writer's own strokes, and carry their ink over."""
