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
  private let kept: Box<Value>

  public init(wrappedValue value: Value) { kept = Box(value) }
  public init(initialValue value: Value) { kept = Box(value) }
  public var wrappedValue: Value { kept.value }

  func install(at place: Place) { kept.value = place.keep { Box(kept.value) }.value }
}

public protocol EnvironmentKey {
  associatedtype Value
  static var defaultValue: Value { get }
}

public struct EnvironmentValues {
  private var values: [ObjectIdentifier: Any] = [:]
  @available(iOS 14, macOS 11, *) public var scenePhase = ScenePhase.active

  public init() {}

  public subscript<K: EnvironmentKey>(key: K.Type) -> K.Value {
    get { values[ObjectIdentifier(key)] as? K.Value ?? K.defaultValue }
    set { values[ObjectIdentifier(key)] = newValue }
  }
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

@propertyWrapper public struct Binding<Value> {
  let get: () -> Value
  let set: (Value) -> Void

  public var wrappedValue: Value {
    get { get() }
    nonmutating set { set(newValue) }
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
