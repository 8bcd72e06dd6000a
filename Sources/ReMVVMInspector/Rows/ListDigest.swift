/// A hash of a list that an insertion or a removal updates in constant time.
///
/// It is the sum of a hash of each pair of neighbours, with `nil` standing for either end. The pairs determine the order
/// if the elements are distinct, as rows that show their ids are. Otherwise two orders can have the same digest.
struct ListDigest: Hashable, Sendable {
  private var sum: Int

  init(_ hashes: [Int?]) {
    sum = zip([nil] + hashes, hashes + [nil]).reduce(0) { $0 &+ Self.link($1.0, $1.1) }
  }

  mutating func insert(_ hash: Int, between before: Int?, and after: Int?) {
    sum &+= Self.link(before, hash) &+ Self.link(hash, after) &- Self.link(before, after)
  }

  mutating func remove(_ hash: Int, between before: Int?, and after: Int?) {
    sum &-= Self.link(before, hash) &+ Self.link(hash, after) &- Self.link(before, after)
  }

  private static func link(_ first: Int?, _ second: Int?) -> Int {
    var hasher = Hasher()
    hasher.combine(first)
    hasher.combine(second)
    return hasher.finalize()
  }
}
