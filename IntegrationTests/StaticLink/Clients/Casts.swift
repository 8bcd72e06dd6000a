import Observation
import ReMVVMSwiftUI

private struct Post: Identifiable, Equatable, Codable {
  let id: Int
}

/// Reaches conformances only through casts, as logging, encoding and SwiftUI do.
@main enum Casts {
  @MainActor static func main() {
    let posts = Entities<Post>()
    let results = [
      "Entities: Codable": cast(posts, to: (any Codable).self),
      "Entities: Equatable": cast(posts, to: (any Equatable).self),
      "Entities: RandomAccessCollection": cast(posts, to: (any RandomAccessCollection).self),
      "TwoWayValue: Observable": cast(TwoWayValue(ValueSignal(0)), to: (any Observable).self),
    ]
    let missing = results.filter { !$0.value }.keys.sorted()
    guard missing.isEmpty else { fatalError("Not linked: \(missing)") }
    print("ok")
  }

  /// Not optimized, or the compiler would answer the cast itself.
  @_optimize(none) @inline(never) static func cast<Target>(_ value: Any, to _: Target.Type) -> Bool { value is Target }
}
