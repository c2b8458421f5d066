export const P: Record<string, number> = {
  soft: 0.5,
  absent: 0.5,
  even: 6,
  local: 6,
  few: 1.15,
  least: 0.4,
  fade: 2,
  scale: 0.5,
  aspect: 150,
  reach: 4,
}
