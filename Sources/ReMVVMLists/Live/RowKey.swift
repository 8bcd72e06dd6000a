/// A key that the app's closure gave for a row. It equals itself even if it holds a NaN, so it can be found again.
struct RowKey<Value: Hashable>: Hashable {
  let value: Value

  var holdsNaN: Bool { value != value }

  static func == (left: RowKey, right: RowKey) -> Bool {
    left.value == right.value || (left.holdsNaN && StoredValues.areSame(left.value, right.value))
  }
}
