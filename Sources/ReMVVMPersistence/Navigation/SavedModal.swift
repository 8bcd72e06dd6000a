/// The saved form of a modal. All but its style and its stack is left out where it has the usual value.
struct SavedModal: Codable, Equatable {
  enum Style: String, Codable {
    case sheet
    case fullScreen
  }

  struct Detent: Codable, Equatable {
    let fraction: Double?
    let height: Double?
  }

  let style: Style
  let stack: [SavedScreen]
  /// The position of the screen that presented it in the stack under it, if that is not the top.
  let presenter: Int?
  private let kind: String?
  private let anchor: String?
  private let detents: [Detent]?

  init(_ presentation: Presentation, stack: [SavedScreen], presenter: Int?) {
    self.stack = stack
    self.presenter = presenter
    anchor = presentation.anchor
    style = presentation == .fullScreen ? .fullScreen : .sheet
    kind = presentation == .formSheet ? "formSheet" : anchor.map { _ in "popover" }
    detents =
      presentation.detents.isEmpty ? nil : presentation.detents.map { Detent(fraction: $0.fraction, height: $0.height) }
  }

  /// A kind from a later version falls back on the style.
  var presentation: Presentation {
    let detents: [Presentation.Detent] =
      detents?.compactMap { $0.fraction.map { .fraction($0) } ?? $0.height.map { .height($0) } } ?? []
    if kind == "popover", let anchor { return .popover(from: anchor, detents: detents) }
    return kind == "formSheet" ? .formSheet : style == .sheet ? .sheet(detents: detents) : .fullScreen
  }
}
