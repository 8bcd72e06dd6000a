import Observation
import ReMVVMTesting
import TestSupport
import Testing

/// Its `==` compares ids alone, and its rating may be NaN.
private struct Product: Identifiable, Equatable {
  let id: Int
  var name: String
  var rating: Double

  init(id: Int, using random: inout SeededRandom, mayBeNaN: Bool) {
    self.id = id
    name = "A name that is too long to be inline \(Int.random(in: 0..<2, using: &random))"
    rating =
      mayBeNaN && Int.random(in: 0..<4, using: &random) == 0 ? .nan : Double(Int.random(in: 0..<9, using: &random))
  }

  var text: String { "\(id) \(name) \(rating)" }

  static func == (left: Product, right: Product) -> Bool { left.id == right.id }
}

@MainActor @Observable private final class Settings {
  var hidden = 0.0
}

/// Live lists as they are written without a thought, against plain arrays.
@MainActor @Suite(.remvvm) struct CarelessModelTests {
  private let lifetime = Lifetime()

  @Test(arguments: 0..<16 as Range<UInt64>) func listsAgreeWithArraysDespiteIDsNaNsAndOtherReads(seed: UInt64)
    async throws
  {
    defer { lifetime.end() }
    var random = SeededRandom(seed: seed)
    let size = seed.isMultiple(of: 4) ? 120 : 12
    let source = ValueSignal(Entities((0..<size).map { Product(id: $0, using: &random, mayBeNaN: true) }))
    let settings = Settings()
    let sign = ValueSignal(1.0)
    let suffix = ValueSignal("")

    let shown = source.filterRows { $0.rating != settings.hidden }
    let sorted = shown.sortRows { $0.rating * sign.value < $1.rating * sign.value }
    let named = shown.mapRows { product in
      var copy = product
      if product.id.isMultiple(of: 5) { copy.name += suffix.value }
      return copy
    }
    let groups = shown.groupRows(\.rating)
    let largeGroups = groups.filterRows { $0.rows.count > 1 }.sortRows { $0.rows[0].id < $1.rows[0].id }
    let counts = shown.countRows(\.rating)
    let heard = named.record(in: lifetime)
    if seed.isMultiple(of: 2) { combineLatest(sorted, largeGroups, counts).subscribe(in: lifetime) { _ in } }

    for step in 0..<120 {
      let mayBeNaN = step % 30 < 20
      var products = source.value
      for _ in 0..<[1, 1, 3][step % 3] {
        let product = Product(id: .random(in: 0..<size, using: &random), using: &random, mayBeNaN: mayBeNaN)
        switch Int.random(in: 0..<20, using: &random) {
        case 0..<11: products.upsert(product, at: .random(in: 0...products.count, using: &random))
        case 11..<14: products.remove(id: product.id)
        case 14..<16: products.move(id: product.id, to: 0)
        case 16: products.replaceAll(with: products.map { $0.id == product.id ? product : $0 })
        case 17: settings.hidden = Double(product.id % 9)
        case 18: suffix.value += "!"
        default: if step < 30 { sign.value.negate() }
        }
      }
      source.value = products
      // One at a time, so that no stage starts afresh.
      for product in products where !mayBeNaN && product.rating.isNaN {
        source.value[id: product.id] =
          product.id.isMultiple(of: 2) ? nil : Product(id: product.id, using: &random, mayBeNaN: false)
        _ = sorted.value
      }
      await lifetime.clock.settle()

      let rows = Array(source.value).filter { $0.rating != settings.hidden }
      let expectedNames = rows.map { "\($0.name)\($0.id.isMultiple(of: 5) ? suffix.value : "") \($0.rating)" }
      try #require(heard.values.last?.map { "\($0.name) \($0.rating)" } == expectedNames, "at step \(step)")
      if rows.contains(where: \.rating.isNaN) {
        #expect(sorted.value.map(\.text).sorted() == rows.map(\.text).sorted())
      } else {
        #expect(sorted.value.map(\.text) == rows.sorted { $0.rating * sign.value < $1.rating * sign.value }.map(\.text))
      }
      let byRating = Dictionary(grouping: rows) { "\($0.rating)" }
      #expect(groups.value.count == byRating.count && counts.value.count == byRating.count)
      #expect(groups.value.allSatisfy { $0.rows.map(\.text) == byRating["\($0.id)"]?.map(\.text) })
      #expect(counts.value.allSatisfy { $0.value == byRating["\($0.key)"]?.count })
      #expect(largeGroups.value.map(\.rows[0].id) == byRating.values.filter { $0.count > 1 }.map(\.[0].id).sorted())
    }
  }

  @Test func rowsAreSortedByAKeyPath() {
    let source = ValueSignal(Entities([Row(id: 1, value: 2), Row(id: 2, value: 1), Row(id: 0, value: 2)]))
    #expect(source.sortRows(by: \.id).value.ids == [0, 1, 2])
    #expect(source.sortRows(by: \.value).value.ids == [2, 1, 0])
  }
}
