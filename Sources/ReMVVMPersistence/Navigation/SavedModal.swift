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
    (self.stack, self.presenter, anchor) = (stack, presenter, presentation.anchor)
    style = presentation.style == .sheet ? .sheet : .fullScreen
    kind = presentation.kind.description == style.rawValue ? nil : presentation.kind.description
    detents =
      presentation.detents.isEmpty ? nil : presentation.detents.map { Detent(fraction: $0.fraction, height: $0.height) }
  }

  /// A kind from a later version falls back on the style.
  var presentation: Presentation {
    let known = [Presentation.Kind.formSheet, .popover].first { $0.description == kind }
    return Presentation(
      kind: known ?? (style == .sheet ? .sheet : .fullScreen), anchor: anchor,
      detents: detents?.compactMap { $0.fraction.map(Presentation.Detent.fraction) ?? $0.height.map { .height($0) } }
        ?? [])
  }
}
