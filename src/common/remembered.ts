/** The map's value for this key, which `make` supplies the first time. */
export function remembered<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make())
  return map.get(key) as Value
}

/** Works out `derive` once for each object, and lets the answer go with the object. */
export function oncePerObject<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>()
  return (key) => remembered(known as Map<Key, Value>, key, () => derive(key))
}
