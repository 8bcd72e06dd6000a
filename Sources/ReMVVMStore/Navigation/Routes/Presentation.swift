/// How a modal is shown. A host that cannot show it so uses its ``style``.
///
///     router.present(FolderPickerRoute(), as: .popover(from: "move"))
///     router.present(FilterRoute(), as: .sheet(detents: [.medium, .large]))
public struct Presentation: Hashable, Sendable {
  /// The kinds of presentation. Later versions may add more.
  public struct Kind: Hashable, Sendable, CustomStringConvertible {
    /// Its name.
    public let description: String

    /// A sheet, which the user can swipe away.
    public static let sheet: Kind = Kind(description: "sheet")
    /// The whole window.
    public static let fullScreen: Kind = Kind(description: "fullScreen")
    /// A small sheet in the middle of a wide window.
    public static let formSheet: Kind = Kind(description: "formSheet")
    /// A popover, which is a sheet in a narrow window.
    public static let popover: Kind = Kind(description: "popover")
    /// A window of its own. Only a request has this kind, and never a modal in the state.
    public static let window: Kind = Kind(description: "window")
  }

  /// A height at which a sheet can rest.
  public struct Detent: Hashable, Sendable {
    /// The height as a share of the largest, or `nil` if it is in points.
    public let fraction: Double?
    /// The height in points, or `nil` if it is a share.
    public let height: Double?

    /// About half of the window.
    public static let medium: Detent = .fraction(0.5)
    /// The full height.
    public static let large: Detent = .fraction(1)

    /// A share of the largest height, which is kept between 0 and 1.
    public static func fraction(_ fraction: Double) -> Detent {
      Detent(fraction: .maximum(0, .minimum(fraction, 1)), height: nil)
    }

    /// A height in points, which is kept from being negative.
    public static func height(_ points: Double) -> Detent {
      points.isFinite ? Detent(fraction: nil, height: max(points, 0)) : .large
    }
  }

  /// What it is.
  public let kind: Kind
  /// The name of the view that a popover points at.
  public let anchor: String?
  /// The heights of a sheet, starting with the one that it opens at. With none, it has the system's.
  public let detents: [Detent]

  package init(kind: Kind, anchor: String? = nil, detents: [Detent] = []) {
    self.kind = kind
    self.anchor = anchor
    self.detents = detents
  }

  package init(_ style: ModalStyle) {
    self = style == .sheet ? .sheet : .fullScreen
  }

  /// The nearest of the two basic styles.
  public var style: ModalStyle { kind == .fullScreen ? .fullScreen : .sheet }

  /// A sheet of the system's height.
  public static let sheet: Presentation = Presentation(kind: .sheet)

  /// The whole window.
  public static let fullScreen: Presentation = Presentation(kind: .fullScreen)

  /// A sheet that rests at these heights, and opens at the first.
  public static func sheet(detents: [Detent]) -> Presentation { Presentation(kind: .sheet, detents: detents) }

  /// A small sheet in the middle of a wide window, and a plain sheet in a narrow one.
  public static let formSheet: Presentation = Presentation(kind: .formSheet)

  /// A popover that points at the view which has the name `anchor`. In a narrow window it is a sheet, with `detents`.
  public static func popover(from anchor: String, detents: [Detent] = []) -> Presentation {
    Presentation(kind: .popover, anchor: anchor, detents: detents)
  }

  /// A new one of the app's ``Windows``, or a sheet where there cannot be several.
  ///
  /// If a window shows the route already, that one comes to the front, and a caller that awaits this request gets `nil`.
  public static let window: Presentation = Presentation(kind: .window)
}
