"""The page, in real browsers. A package, so that its tests share one browser and then close it."""
