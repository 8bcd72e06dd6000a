// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

/// What one sheet or cover modifier has on the screen, which lags behind its binding.
private final class Presented<Item: Identifiable> {
  var item: Item?
  var isLeaving = false
  var wasAnimated = true
  /// Swiped away, with the binding not yet written.
  var swiped: Item.ID?
  /// It is not tried again until the item has changed.
  var refused: Item.ID?
}

@available(iOS 15, macOS 12, *) public enum Visibility: Sendable {
  case automatic, visible, hidden
}

@available(iOS 16, macOS 13, *) public struct PresentationDetent: Hashable, Sendable {
  private let name: String

  public static let medium = Self(name: "medium")
  public static let large = Self(name: "large")
  public static func fraction(_ fraction: CGFloat) -> Self { Self(name: "\(fraction) of it") }
  public static func height(_ height: CGFloat) -> Self { Self(name: "\(height) points") }
}

@available(iOS 18, macOS 15, *) public struct FormPresentationSizing: Sendable {
  public static var form: Self { Self() }
}

extension View {
  /// When this view goes away, so does its popover, with no write to `item`.
  public nonisolated func popover<Item: Identifiable, Content: View>(
    item: Binding<Item?>, @ViewBuilder content: @escaping (Item) -> Content
  ) -> some View {
    noting { $0.present(item, isCover: false, isPopover: true, onDismiss: nil, content: content) }
  }

  @available(iOS 16, macOS 13, *)
  public nonisolated func presentationDetents(
    _ detents: Set<PresentationDetent>, selection: Binding<PresentationDetent>
  ) -> some View {
    noting { $0.level.detents = (detents, selection.wrappedValue) }
  }

  @available(iOS 18, macOS 15, *)
  public nonisolated func presentationSizing(_ sizing: FormPresentationSizing) -> some View {
    noting { $0.level.isFormSheet = true }
  }

  public nonisolated func sheet<Item: Identifiable, Content: View>(
    item: Binding<Item?>, onDismiss: (() -> Void)? = nil, @ViewBuilder content: @escaping (Item) -> Content
  ) -> some View {
    noting { $0.present(item, isCover: false, onDismiss: onDismiss, content: content) }
  }

  @available(iOS 14, *) @available(macOS, unavailable)
  public nonisolated func fullScreenCover<Item: Identifiable, Content: View>(
    item: Binding<Item?>, onDismiss: (() -> Void)? = nil, @ViewBuilder content: @escaping (Item) -> Content
  ) -> some View {
    noting { $0.present(item, isCover: true, onDismiss: onDismiss, content: content) }
  }

  @available(iOS 15, macOS 12, *)
  public nonisolated func interactiveDismissDisabled(_ isDisabled: Bool = true) -> some View {
    preferring(isDisabled) { \.level.isDismissDisabled }
  }

  @available(iOS 15, macOS 12, *)
  public nonisolated func alert<S: StringProtocol, A: View, M: View>(
    _ title: S, isPresented: Binding<Bool>, @ViewBuilder actions: () -> A, @ViewBuilder message: () -> M
  ) -> some View {
    question(String(title), isDialog: false, isPresented, AnyView(ViewBuilder.buildBlock(actions(), message())))
  }

  @available(iOS 15, macOS 12, *)
  public nonisolated func confirmationDialog<S: StringProtocol, A: View, M: View>(
    _ title: S, isPresented: Binding<Bool>, titleVisibility: Visibility = .automatic, @ViewBuilder actions: () -> A,
    @ViewBuilder message: () -> M
  ) -> some View {
    let content = AnyView(ViewBuilder.buildBlock(actions(), message()))
    return question(titleVisibility == .visible ? String(title) : "", isDialog: true, isPresented, content)
  }

  /// A dialog, and an alert with a destructive button, get a Cancel of the system's if they have none. It runs no action.
  private nonisolated func question(
    _ title: String, isDialog: Bool, _ isPresented: Binding<Bool>, _ content: AnyView
  ) -> some View {
    noting { place in
      guard isPresented.wrappedValue else { return }
      let page = place.child("alert").drawPage(content)
      if isDialog || page.roles.contains(.destructive), !page.roles.contains(.cancel) {
        page.buttons.append(("Cancel", { isPresented.wrappedValue = false }))
      }
      place.level.alert = Level.Alert(title: title, content: page, isDialog: isDialog, source: place.middle) {
        isPresented.wrappedValue = false
      }
    }
  }
}

extension Place {
  /// A presentation that collides with another is refused, with no write and no callback.
  fileprivate func present<Item: Identifiable>(
    _ binding: Binding<Item?>, isCover: Bool, isPopover: Bool = false, onDismiss: (() -> Void)?,
    content: @escaping (Item) -> some View
  ) {
    let presented = keep { Presented<Item>() }
    let wanted = binding.wrappedValue
    let wasShown = presented.item != nil
    let wasLeaving = presented.isLeaving
    let remove = { [unowned renderer] in
      presented.item = nil
      presented.isLeaving = false
      renderer.isStale = true
      renderer.update()
    }
    if wasShown, !wasLeaving, presented.item?.id != wanted?.id {
      presented.isLeaving = true
      renderer.pending.append { [unowned renderer] in
        remove()
        onDismiss.map(renderer.call)
      }
    } else if !wasLeaving, wanted?.id != presented.swiped, wanted == nil || wanted?.id != presented.refused {
      if !wasShown, wanted != nil,
        renderer.isPresenting(from: level) || level.isNew || renderer.nextMishap() == .dropped
      {
        presented.refused = wanted?.id
        return
      }
      if !wasShown { presented.wasAnimated = renderer.isAnimated }
      presented.item = wanted
    }
    guard let item = presented.item else { return }

    if level.drawModal != nil { renderer.faults.append("One presenter has two modals.") }
    level.drawModal = { [self] new in
      new.isNew = !wasShown
      new.isCovering = isCover && !presented.isLeaving
      new.popoverSource = isPopover ? middle : nil
      new.wasAnimated = presented.wasAnimated
      new.swipeAway = {
        presented.swiped = item.id
        remove()
        let write = { [unowned renderer] in
          if presented.swiped == item.id { presented.swiped = nil }
          binding.wrappedValue = nil
          renderer.isStale = true
        }
        return [write, { onDismiss?() }]
      }
      var place = child(item.id)
      place.level = new
      place.page = new.page
      place.isVisible = true
      place.isInSplitView = false
      place.frame = CGRect(x: 0, y: 100, width: 600, height: 700)
      place.draw(content(item))
      if presented.isLeaving, new.drawModal != nil { renderer.faults.append("Two levels were closed in one update.") }
    }
  }
}
