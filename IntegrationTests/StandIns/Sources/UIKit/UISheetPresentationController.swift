// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

@available(iOS 16, *) @MainActor public protocol UISheetPresentationControllerDetentResolutionContext: NSObjectProtocol
{
  var maximumDetentValue: CGFloat { get }
}

@available(iOS 15, *) @MainActor open class UISheetPresentationController: UIPresentationController {
  @available(visionOS, unavailable) @MainActor open class Detent: NSObject {
    public struct Identifier: Hashable, Sendable {
      let number: Int
    }

    private static var count = 0
    @available(iOS 16, *) public let identifier: Identifier
    fileprivate let height: CGFloat?

    private init(height: CGFloat?) {
      Self.count += 1
      identifier = Identifier(number: Self.count)
      self.height = height
      super.init()
    }

    open class func medium() -> Detent { Detent(height: 380) }
    open class func large() -> Detent { Detent(height: Context().maximumDetentValue) }

    @available(iOS 16, *)
    public static func custom(
      identifier: Identifier? = nil,
      resolver: @escaping (any UISheetPresentationControllerDetentResolutionContext) -> CGFloat?
    ) -> Detent { Detent(height: resolver(Context())) }
  }

  private final class Context: NSObject, UISheetPresentationControllerDetentResolutionContext {
    var maximumDetentValue: CGFloat { 760 }
  }

  @available(visionOS, unavailable) open var detents: [Detent] {
    get { givenDetents as? [Detent] ?? [.large()] }
    set {
      heights = newValue.compactMap(\.height)
      precondition(!heights.isEmpty && heights == heights.sorted(), "Detents go from the smallest up.")
      givenDetents = newValue
    }
  }
  @available(visionOS, unavailable) open var selectedDetentIdentifier: Detent.Identifier? {
    get { detents.first { $0.height == selectedHeight }?.identifier }
    set { selectedHeight = detents.first { $0.identifier == newValue }?.height }
  }
  open var prefersGrabberVisible = false

  package private(set) var heights: [CGFloat] = []
  package private(set) var selectedHeight: CGFloat?
  private var givenDetents: Any?
}
