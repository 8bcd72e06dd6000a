/// How a modal is shown.
///
///     router.present(FolderPickerRoute(), as: .popover(from: "move"))
///     router.present(FilterRoute(), as: .sheet(detents: [.medium, .large]))
public enum Presentation: Hashable, Sendable {
  /// A sheet, which the user can swipe away. It rests at these heights, and opens at the first.
  case sheet(detents: [Detent])
  /// The whole window.
  case fullScreen
  /// A small sheet in the middle of a wide window, and a plain sheet in a narrow one.
  case formSheet
  /// A popover that points at the view which has this name. In a narrow window it is a sheet, with `detents`.
  case popover(from: String, detents: [Detent] = [])
  /// A new one of the app's ``Windows``, or a sheet where there cannot be several. No modal in the state has it.
  ///
  /// If a window shows the route already, that one comes to the front, and a caller that awaits this request gets `nil`.
  case window

  /// A sheet of the system's height.
  public static let sheet: Presentation = .sheet(detents: [])

  /// The name of the view that a popover points at.
  public var anchor: String? { if case .popover(let anchor, _) = self { anchor } else { nil } }

  /// The heights of a sheet, starting with the one that it opens at. With none, it has the system's.
  public var detents: [Detent] {
    switch self {
    case .sheet(let detents), .popover(_, let detents): detents
    case .fullScreen, .formSheet, .window: []
    }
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
}
