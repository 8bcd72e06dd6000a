/// The error of a view model that could not be provided. Its description names the type, the key and the remedy.
public struct MissingViewModel: Error, CustomStringConvertible {
  enum Reason {
    case noFactory, contextHasEnded, storeIsGone, needsItself
  }

  /// The type that was asked for.
  public let type: Any.Type
  /// The key that was asked for.
  public let key: String?
  let reason: Reason

  init(_ type: Any.Type, key: String?, reason: Reason) {
    self.type = type
    self.key = key
    self.reason = reason
  }

  /// What went wrong, and what to do about it.
  public var description: String { "\(problem) \(remedy)" }

  package var problem: String {
    let name = key.map { "\(type) with the key \"\($0)\"" } ?? "\(type)"
    return switch reason {
    case .noFactory: "No factory builds \(name)."
    case .contextHasEnded: "\(name) was asked for after its context had ended."
    case .storeIsGone: "\(name) was asked for after its store was freed."
    case .needsItself: "\(name) was asked for while it was being built."
    }
  }

  package var remedy: String {
    switch reason {
    case .noFactory:
      "Conform it to Initializable, or conform the state to StoreState and call `factory.add { key in … }`."
    case .contextHasEnded: "Ask for it while the screen is alive, and keep it."
    case .storeIsGone: "Keep the store for as long as its screens."
    case .needsItself: "Break the cycle: pass one view model to the other after both exist."
    }
  }
}
