extension CurrentValueProtocol {
  /// The rows whose text contains every word of the query, in their order. An empty query gives them all.
  ///
  ///     let found = messages.searchRows(for: searchText) { $0.subject }
  ///
  /// It ignores case, accents, width and the style of quotes, and a word may be a part of a longer one. `text` is
  /// called for a row that is new or has changed, and never for a new query. So this keeps a copy of each row's text.
  public func searchRows<Element: Equatable>(
    for query: some CurrentValueProtocol<String>, in text: @escaping (Element) -> String
  ) -> CurrentValue<Entities<Element>> where Value == Entities<Element> {
    live(with: query.readOnly) { SearchStage(text: text) }
  }
}

extension BackgroundRows {
  /// The rows whose text contains every word of the query, whatever their case, accents or width.
  public func searchRows(for query: some CurrentValueProtocol<String>, in text: @escaping @Sendable (Element) -> String)
    -> CurrentValue<Entities<Element>>
  {
    live(with: query.readOnly) { SearchStage(text: text) }
  }
}

private struct SearchStage<Element: Identifiable & Equatable>: RowStage {
  private var live: LiveRows<RowSearch<Element>>

  init(text: @escaping (Element) -> String) {
    live = LiveRows(rowOperator: RowSearch(text: text))
  }

  mutating func update(to rows: Entities<Element>, with query: String) -> Entities<Element> {
    let words = live.rowOperator.folder.words(in: query)
    _ = live.update(to: rows)
    if words != live.rowOperator.words { live.rowOperator.search(for: words) }
    return live.rowOperator.output
  }
}

private struct RowSearch<Element: Identifiable & Equatable>: RowOperator {
  let text: (Element) -> String
  var folder: TextFolder = TextFolder()
  private(set) var words: [[UInt8]] = []
  /// Whether each row has all the words. `nil` once the rows have changed.
  private var verdicts: [Bool]?
  private var rows: Entities<Element> = Entities()
  private var texts: PackedTexts = PackedTexts()
  /// It is up to date only while there are words. It is given its verdicts, and so needs no test.
  private var filter: RowFilter<Element> = RowFilter { _ in false }

  init(text: @escaping (Element) -> String) {
    self.text = text
  }

  var output: Entities<Element> { words.isEmpty ? rows : filter.output }

  mutating func search(for words: [[UInt8]]) {
    // While the user types on, only the rows that have matched so far can match.
    let isNarrower = self.words.allSatisfy { old in words.contains { $0.firstRange(of: old) != nil } }
    let last = verdicts.take().flatMap { isNarrower ? $0 : nil }
    self.words = words
    guard !words.isEmpty else { return }
    var verdicts = last ?? [Bool](repeating: true, count: texts.count)
    for word in words { texts.narrow(&verdicts, to: word) }
    if verdicts != last { filter.rebuild(from: rows, verdicts: verdicts) }
    self.verdicts = verdicts
  }

  mutating func rebuild(from rows: Entities<Element>) {
    self.rows = rows
    verdicts = nil
    texts = PackedTexts()
    for row in rows { texts.insert(folder.fold(text(row)), at: texts.count) }
    search(for: words)
  }

  mutating func apply(_ difference: RowDifference, rows: Entities<Element>) {
    self.rows = rows
    verdicts = nil
    for position in (difference.removed + difference.updated.map(\.old)).map(\.position).sorted(by: >) {
      texts.remove(at: position)
    }
    var found: Set<Int> = []
    for row in difference.changed.sorted(by: { $0.position < $1.position }) {
      let folded = folder.fold(text(rows.element(row)))
      texts.insert(folded, at: row.position)
      if words.allSatisfy({ folded.firstRange(of: $0) != nil }) { found.insert(row.position) }
    }
    if !words.isEmpty { filter.apply(difference, rows: rows) { found.contains($0.position) } }
  }
}
