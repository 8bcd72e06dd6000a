// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@_exported import Observation
@_exported import UIKit

@MainActor @preconcurrency public protocol View {
  associatedtype Body: View
  @ViewBuilder @MainActor var body: Body { get }
}

extension Never: View {
  public var body: Never { fatalError() }
}

/// A view that is drawn by a closure and has no body.
public protocol Primitive: View where Body == Never {
  nonisolated var draw: Draw { get }
}

public typealias Draw = @MainActor (Place) -> Void

extension Primitive {
  public var body: Never { fatalError() }
}

public struct AnyView {
  public let draw: Draw
  public init<V: View>(_ view: V) { draw = { $0.child(ObjectIdentifier(V.self)).draw(view) } }
  init(draw: @escaping Draw) { self.draw = draw }
}

public struct EmptyView {
  public let draw: Draw = { _ in }
  public init() {}
}

public struct TupleView<T> {
  public let draw: Draw
}

public struct EitherView<First, Second> {
  public let draw: Draw
}

extension AnyView: Primitive {}
extension EmptyView: Primitive {}
extension TupleView: Primitive {}
extension EitherView: Primitive {}

extension Optional: View where Wrapped: View {
  public var body: some View { AnyView { place in if let self { place.child(0).draw(self) } } }
}

@resultBuilder public struct ViewBuilder {
  public static func buildExpression<Content: View>(_ content: Content) -> Content { content }
  public static func buildBlock<Content: View>(_ content: Content) -> Content { content }
  public static func buildIf<Content: View>(_ content: Content?) -> Content? { content }

  @available(iOS 14, macOS 11, *)
  public static func buildLimitedAvailability<Content: View>(_ content: Content) -> AnyView { AnyView(content) }

  @_disfavoredOverload
  public static func buildBlock<each Content: View>(_ content: repeat each Content) -> TupleView<(repeat each Content)>
  {
    var views: [AnyView] = []
    repeat views.append(AnyView(each content))
    return TupleView { [views] place in for (index, view) in views.enumerated() { place.child(index).draw(view) } }
  }

  public static func buildEither<First: View, Second: View>(first: First) -> EitherView<First, Second> {
    EitherView { $0.child(true).draw(first) }
  }

  public static func buildEither<First: View, Second: View>(second: Second) -> EitherView<First, Second> {
    EitherView { $0.child(false).draw(second) }
  }
}

@MainActor @preconcurrency public protocol ViewModifier {
  associatedtype Body: View
  typealias Content = ModifierContent<Self>
  @ViewBuilder @MainActor func body(content: Content) -> Body
}

public struct ModifierContent<Modifier> {
  public let draw: Draw
}

extension ModifierContent: Primitive {}

@available(macOS, unavailable) @MainActor open class UIHostingController<Content: View>: UIViewController {
  public var rootView: Content

  public init(rootView: Content) {
    self.rootView = rootView
    super.init(nibName: nil, bundle: nil)
  }

  public required init?(coder: NSCoder) { nil }
}
