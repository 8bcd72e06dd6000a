import ReMVVM

/// A row of a timeline. The server lists them by id.
package struct Entry: Identifiable, Equatable, Codable, Sendable {
  package let id: Int
  package var likes: Int = 0
  package var folder: String = "inbox"

  package init(id: Int) {
    self.id = id
  }
}

/// The ways in which servers say where a page is.
package enum CursorStyle: CaseIterable, Sendable {
  case row, offset, pageNumber
}

package enum TimelineCursor: Equatable, Sendable {
  case after(Int)
  case before(Int)
  case offset(Int)
  case page(Int)
}

extension [Entry] {
  package func page(at cursor: TimelineCursor?, style: CursorStyle, size: Int) -> Page<Entry, TimelineCursor> {
    let range: Range<Int>
    switch cursor {
    case nil: range = 0..<size
    case .offset(let start): range = start..<start + size
    case .page(let number): range = number * size..<(number + 1) * size
    case .after(let id):
      let start = firstIndex { $0.id > id } ?? count
      range = start..<start + size
    case .before(let id):
      let end = firstIndex { $0.id >= id } ?? count
      range = end - size..<end
    }
    let items = Array(self[range.clamped(to: indices)])
    let (previous, next): (TimelineCursor, TimelineCursor) =
      switch style {
      case .offset: (.offset(range.lowerBound - size), .offset(range.upperBound))
      case .pageNumber: (.page(range.lowerBound / size - 1), .page(range.lowerBound / size + 1))
      case .row: (.before(items.first?.id ?? .max), .after(items.last?.id ?? .min))
      }
    return Page(items, next: range.upperBound < count ? next : nil, previous: range.lowerBound > 0 ? previous : nil)
  }
}
