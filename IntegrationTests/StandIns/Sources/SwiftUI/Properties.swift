// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

public protocol DynamicProperty {}

/// A property that gets its value from the place where its view is drawn.
protocol PlacedProperty {
  @MainActor func install(at place: Place)
}

final class Box<Value> {
  var value: Value
  init(_ value: Value) { self.value = value }
}

/// Its first value is made with every view, and only the first view's is kept.
@propertyWrapper public struct State<Value>: DynamicProperty, PlacedProperty {
  private final class Storage {
    var value: Value
    var didChange: () -> Void = {}
    init(_ value: Value) { self.value = value }
  }

  private let storage: Box<Storage>

  public init(wrappedValue value: Value) { storage = Box(Storage(value)) }
  public init(initialValue value: Value) { self.init(wrappedValue: value) }

  public var wrappedValue: Value {
    get { storage.value.value }
    nonmutating set {
      let old = exchange(&storage.value.value, with: newValue)
      storage.value.didChange()
      withExtendedLifetime(old) {}
    }
  }

  func install(at place: Place) {
    storage.value = place.keep { Storage(storage.value.value) }
    storage.value.didChange = { [weak renderer = place.renderer] in
      MainActor.assumeIsolated { renderer?.isStale = true }
    }
  }
}

extension State where Value: ExpressibleByNilLiteral {
  public init() { self.init(wrappedValue: nil) }
}

public protocol EnvironmentKey {
  associatedtype Value
  static var defaultValue: Value { get }
}

public struct EnvironmentValues {
  private var values: [ObjectIdentifier: Any] = [:]
  @available(iOS 14, macOS 11, *) public var scenePhase = ScenePhase.active
  public var horizontalSizeClass: UserInterfaceSizeClass? = .regular
  @available(iOS 16, macOS 13, *) public internal(set) var openWindow = OpenWindowAction()
  @available(iOS 17, macOS 14, *) public internal(set) var dismissWindow = DismissWindowAction()
  @available(iOS 16, macOS 13, *) public var supportsMultipleWindows: Bool { true }
  public package(set) var undoManager: UndoManager?

  public init() {}

  public subscript<K: EnvironmentKey>(key: K.Type) -> K.Value {
    get { values[ObjectIdentifier(key)] as? K.Value ?? K.defaultValue }
    set { values[ObjectIdentifier(key)] = newValue }
  }
}

public enum UserInterfaceSizeClass: Sendable {
  case compact, regular
}

@available(iOS 14, macOS 11, *) public enum ScenePhase: Comparable, Sendable {
  case background, inactive, active
}

@propertyWrapper public struct Environment<Value>: DynamicProperty, PlacedProperty {
  private let keyPath: KeyPath<EnvironmentValues, Value>
  private let values = Box(EnvironmentValues())

  public init(_ keyPath: KeyPath<EnvironmentValues, Value>) { self.keyPath = keyPath }
  public var wrappedValue: Value { values.value[keyPath: keyPath] }

  func install(at place: Place) { values.value = place.environment }
}

@dynamicMemberLookup @propertyWrapper public struct Binding<Value> {
  let get: () -> Value
  let set: (Value) -> Void

  public var wrappedValue: Value {
    get { get() }
    nonmutating set { set(newValue) }
  }

  public subscript<Subject>(dynamicMember keyPath: WritableKeyPath<Value, Subject>) -> Binding<Subject> {
    Binding<Subject>(get: { wrappedValue[keyPath: keyPath] }, set: { wrappedValue[keyPath: keyPath] = $0 })
  }
}

@available(iOS 17, macOS 14, *) @dynamicMemberLookup @propertyWrapper public struct Bindable<Value> {
  public var wrappedValue: Value
  public var projectedValue: Bindable<Value> { self }

  public init(wrappedValue: Value) where Value: AnyObject & Observable { self.wrappedValue = wrappedValue }
  public init(_ wrappedValue: Value) where Value: AnyObject & Observable { self.wrappedValue = wrappedValue }

  public subscript<Subject>(dynamicMember keyPath: ReferenceWritableKeyPath<Value, Subject>) -> Binding<Subject>
  where Value: AnyObject {
    Binding(get: { wrappedValue[keyPath: keyPath] }, set: { wrappedValue[keyPath: keyPath] = $0 })
  }
}
