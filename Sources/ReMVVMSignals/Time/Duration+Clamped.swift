extension Duration {
  /// About 292 billion years. A `Duration` holds 18 times as much, so a sum of a few of these cannot overflow.
  package static let longest: Duration = .seconds(Int64.max)

  /// This duration, within plus and minus ``longest``. Clamp every duration from a caller before adding it to a time.
  package var clamped: Duration { max(min(self, .longest), .zero - .longest) }
}
