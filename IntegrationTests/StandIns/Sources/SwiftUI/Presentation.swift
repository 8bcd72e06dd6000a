// swift-format-ignore-file: AllPublicDeclarationsHaveDocumentation

/// What one sheet or cover modifier has on the screen, which lags behind its binding.
private final class Presented<Item: Identifiable> {
  var item: Item?
  var isLeaving = false
  /// Swiped away, with the binding not yet written.
  var swiped: Item.ID?
}

extension View {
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
    noting { $0.level.isDismissDisabled = isDisabled }
  }

  @available(iOS 15, macOS 12, *)
  public nonisolated func alert<S: StringProtocol, A: View, M: View>(
    _ title: S, isPresented: Binding<Bool>, @ViewBuilder actions: () -> A, @ViewBuilder message: () -> M
  ) -> some View {
    let content = ViewBuilder.buildBlock(actions(), message())
    return noting { place in
      guard isPresented.wrappedValue else { return }
      let page = place.child("alert").drawPage(content)
      place.level.alert = Level.Alert(title: String(title), content: page) { isPresented.wrappedValue = false }
    }
  }
}

extension Place {
  fileprivate func present<Item: Identifiable>(
    _ binding: Binding<Item?>, isCover: Bool, onDismiss: (() -> Void)?, content: @escaping (Item) -> some View
  ) {
    let presented = keep { Presented<Item>() }
    let wanted = binding.wrappedValue
    let (wasShown, wasLeaving) = (presented.item != nil, presented.isLeaving)
    let remove = { [unowned renderer] in
      (presented.item, presented.isLeaving, renderer.isStale) = (nil, false, true)
      renderer.update()
    }
    if wasShown, !wasLeaving, presented.item?.id != wanted?.id {
      presented.isLeaving = true
      renderer.pending.append {
        remove()
        onDismiss?()
      }
    } else if !wasLeaving, wanted?.id != presented.swiped {
      presented.item = wanted
    }
    guard let item = presented.item else { return }

    if level.drawModal != nil { renderer.faults.append("One presenter has two modals.") }
    if !wasShown, level.isNew { renderer.faults.append("Two levels were opened in one update.") }
    level.drawModal = { [self] new in
      (new.isNew, new.isCovering) = (!wasShown, isCover && !presented.isLeaving)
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
      (place.level, place.page) = (new, new.page)
      place.draw(content(item))
      if presented.isLeaving, new.drawModal != nil { renderer.faults.append("Two levels were closed in one update.") }
    }
  }
}
