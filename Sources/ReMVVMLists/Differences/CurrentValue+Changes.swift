extension CurrentValueProtocol {
  /// A stream of the rows, each time with the changes that a table view must apply to show them.
  ///
  /// A subscriber's first value comes at once and inserts every row. After that, only real changes are sent. An update
  /// carries the old and the new row, for an animation.
  public func changes<Row: Equatable>() -> StreamSignal<(rows: Entities<Row>, changes: EntityChanges<Row>)>
  where Value == Entities<Row> {
    differences { rows, old in
      let changes = rows.changes(since: old ?? [])
      return old == nil || !changes.isEmpty ? (rows, changes) : nil
    }
  }

  /// A stream of the groups, each time with the changes that a table view must apply to show them as sections.
  ///
  /// A subscriber's first value comes at once and inserts every section. After that, only real changes are sent.
  public func sectionChanges<Key, Row: Equatable>() -> StreamSignal<
    (sections: Entities<RowGroup<Key, Row>>, changes: SectionChanges<Key, Row>)
  > where Value == Entities<RowGroup<Key, Row>> {
    differences { sections, old in
      let changes = sections.sectionChanges(since: old ?? [])
      return old == nil || !changes.isEmpty ? (sections, changes) : nil
    }
  }

  /// Sends what `compare` makes of each value and the one that this subscriber had before, unless that is `nil`.
  func differences<Output>(_ compare: @escaping @MainActor (Value, Value?) -> Output?) -> StreamSignal<Output> {
    chained { stream, sink in
      var shown: Value?
      stream.connect(sink) { value in
        if let output = compare(value, exchange(&shown, with: value)) { sink.send(output) }
      }
    }
  }
}
