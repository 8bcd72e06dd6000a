/// What the user has typed for one value. The fields that one line of code makes for that value share it, so it is not
/// lost if that line is in a computed property or a view's `body`.
///
/// It lasts as long as the value's owner, or until the fields of a screen that has come and gone are deallocated.
@MainActor final class Typing<Value: Equatable> {
  /// Is set after each change of `text`.
  let changes: ValueSignal<Void> = ValueSignal(())
  var text: TypedText<Value>? {
    didSet {
      if TypingTable.entries[key]?.typing === self { TypingTable.entries[key]?.kept = text == nil ? nil : self }
    }
  }

  private let key: TypingTable.Key
  private var fieldCount: Int = 0
  /// Whether something has kept one of its fields past the turn in which it was made.
  private var wasShown: Bool = false

  private init(key: TypingTable.Key) {
    self.key = key
  }

  /// The one for a field that is made at `site`, and that is deallocated with `lifetime`.
  static func shared(for node: Node, at site: CallSite, joiningFor lifetime: Lifetime) -> Typing {
    var owner: AnyObject = node
    var path: [AnyHashable] = []
    while let place = (owner as? Node)?.place {
      owner = place.owner
      path.append(place.key)
    }
    let key = TypingTable.Key(owner: ObjectIdentifier(owner), path: path, site: site.description)
    // A new owner may have the address of a deallocated one.
    let known = TypingTable.entries[key].flatMap { $0.owner === owner ? $0.typing as? Typing : nil }
    let typing = known ?? Typing(key: key)
    if known == nil {
      TypingTable.entries.sweepIfFull { $0.owner != nil && $0.typing != nil }
      TypingTable.entries[key] = TypingTable.Entry(owner: owner, typing: typing)
    }
    typing.addField(for: lifetime)
    return typing
  }

  func discard() {
    text = nil
    changes.value = ()
  }

  private func addField(for lifetime: Lifetime) {
    fieldCount += 1
    if !wasShown { lifetime.clock.later { [weak self, weak lifetime] in if lifetime != nil { self?.wasShown = true } } }
    lifetime.onEnd { [self] in
      fieldCount -= 1
      if fieldCount == 0, exchange(&wasShown, with: false) { discard() }
    }
  }
}

/// A model has nowhere to keep typed text for the library, so it is kept here.
@MainActor private enum TypingTable {
  struct Key: Hashable {
    let owner: ObjectIdentifier
    let path: [AnyHashable]
    let site: String
  }

  struct Entry {
    weak var owner: AnyObject?
    weak var typing: AnyObject?
    /// The same, while it has text.
    var kept: AnyObject?
  }

  static var entries: [Key: Entry] = [:]
}

/// What the user typed last. It is shown until the model is first seen to hold another value.
@MainActor final class TypedText<Value: Equatable> {
  private let text: String
  private let parsed: Value?
  /// What the model should hold. It is `nil` while the edit is being made, so that no step of that replaces the text.
  var modelValue: Value?
  private var isOutdated: Bool = false

  init(_ text: String, parsed: Value?) {
    self.text = text
    self.parsed = parsed
  }

  /// - Parameter parse: That of the field which asks. One line may make fields that read the same text differently.
  func shown(over value: Value, parse: (String) -> Value?) -> (text: String, isValid: Bool)? {
    if let modelValue, Self.differ(modelValue, value) { isOutdated = true }
    return isOutdated || Self.differ(parsed, parse(text)) ? nil : (text, parsed != nil)
  }

  /// A NaN equals nothing, not even itself.
  private static func differ(_ left: Value?, _ right: Value?) -> Bool {
    left != right && (left == left || right == right)
  }
}
