#if canImport(SwiftUI) && !os(watchOS) && !os(tvOS)
  import SwiftUI

  /// A part of the store's state. The view is refreshed only when that part has changed.
  ///
  ///     @Selected(\LibraryState.name) private var name
  ///     TextField("Name", text: $name.binding { Rename(to: $0) })
  ///
  /// The key path starts at the state, or at a registered substate. If the environment's store cannot supply that, the
  /// program stops with a message.
  @MainActor @propertyWrapper public struct Selected<Value: Equatable>: DynamicProperty {
    @Environment(\.storeAccess) private var access
    @Environment(\.dispatch) private var dispatch
    @State private var rejectedEdit: RejectedEdit<Value> = RejectedEdit()
    private let select: @MainActor (StoreAccess) -> CurrentValue<Value>

    /// Selects the part at `keyPath`.
    public init<Root>(_ keyPath: KeyPath<Root, Value>, fileID: StaticString = #fileID, line: UInt = #line) {
      select = { access in
        let site = CallSite(fileID, line)
        guard let state = access.provider(at: site).store?.signal(of: Root.self) else {
          Misuse.stop(
            "`@Selected` needs \(Root.self), and the environment has no store that supplies it.",
            remedy: "Give the view `.store(store)`, or register the substate.", at: site)
        }
        return state.select(keyPath)
      }
    }

    /// The current value.
    public var wrappedValue: Value { select(access).value }

    /// The selection, to make a binding from.
    public var projectedValue: Selected<Value> { self }

    /// A binding that reads this selection, and dispatches `action` for each edit.
    ///
    /// The control shows the store's value afterwards, even if the edit was changed or rejected.
    public func binding(
      fileID: StaticString = #fileID, line: UInt = #line, _ action: @escaping @MainActor (Value) -> any StoreAction
    ) -> Binding<Value> {
      let value = TwoWayValue(select(access)) { [dispatch] in dispatch(action($0), fileID: fileID, line: line) }
      value.rejectedEdit = rejectedEdit
      return value.binding
    }
  }
#endif
