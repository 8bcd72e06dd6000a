/// A registered slice, as a part of one store's state.
@MainActor protocol StateSlice<State>: AnyTrackedSlice {
  associatedtype State

  var defaults: Defaults { get }

  func decoding(_ slice: LoadedSlice) -> CodingWork<DecodedSlice>

  /// Puts a decoded value into a state, and records it as the stored one. With none, the state gets the initial value,
  /// because the slice is unreadable or another process has cleared it.
  func restore(_ decoded: DecodedSlice?, into state: inout State)

  /// Call with the state that a load has led to. Returns whether the slice in it needs saving.
  func didLoad(_ state: State, isBeingCleared: Bool) -> Bool

  /// Call when the store's state is taken as it is, with nothing loaded.
  func didStartAfresh()

  /// Call after each action. Returns whether the slice has changed, and needs saving.
  func follow(_ state: State, isCleared: Bool) -> Bool
}

@MainActor final class KeyPathSlice<State, Value: Codable & Equatable>: TrackedSlice<Value>, StateSlice {
  let defaults: Defaults

  private let keyPath: WritableKeyPath<State, Value>
  private let initial: Value
  private let isInDatabase: Bool
  /// The value in the store's state.
  private var last: Value
  /// Until then the state is a placeholder, which is replaced and not merged.
  private var isLoaded: Bool = false

  init(_ keyPath: WritableKeyPath<State, Value>, in context: SavedSlice<State>.Context, isSendable: Bool) {
    self.keyPath = keyPath
    isInDatabase = context.isInDatabase
    initial = context.initial[keyPath: keyPath]
    last = initial
    defaults = Defaults(initial: initial, examples: context.examples)
    let rowsCoder = isInDatabase ? (Value.self as? any RowList.Type)?.rowsCoder : nil
    super.init(name: context.name, coder: rowsCoder as? any SliceCoder<Value> ?? ValueCoder(), isSendable: isSendable)
    didLoad(initial, needsBase: true)
  }

  func decoding(_ slice: LoadedSlice) -> CodingWork<DecodedSlice> {
    coder.decoding(slice, defaults: defaults, replacing: isLoaded ? stored : nil, isSendable: isSendable)
  }

  func restore(_ decoded: DecodedSlice?, into state: inout State) {
    let value = decoded?.value.flatMap { $0 as? Value } ?? initial
    let isMerged = isLoaded && changed != nil
    last = isMerged ? coder.merge(last, with: value, since: stored) : value
    state[keyPath: keyPath] = last
    // A file is written whole anyway, and then drops the fields that the types no longer have.
    didLoad(value, needsBase: decoded?.needsRewrite != false || !isInDatabase)
  }

  func didLoad(_ state: State, isBeingCleared: Bool) -> Bool {
    let wasChanged = changed != nil
    if isLoaded {
      // A merge has to be saved in place of the change that went into it. What reducers added is followed as usual.
      if wasChanged { change(to: last) }
      return wasChanged
    }
    isLoaded = true
    last = state[keyPath: keyPath]
    if isBeingCleared { discard() }
    let needsSaving = isBeingCleared ? wasChanged : last != stored
    change(to: needsSaving ? last : nil)
    return needsSaving
  }

  func didStartAfresh() {
    isLoaded = true
  }

  func follow(_ state: State, isCleared: Bool) -> Bool {
    // An equal value is kept too. It shares storage with the state, which makes the next `==` fast.
    let new = state[keyPath: keyPath]
    guard exchange(&last, with: new) != new, !isCleared else { return false }
    change(to: new)
    return true
  }
}
