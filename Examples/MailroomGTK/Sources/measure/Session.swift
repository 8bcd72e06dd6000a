import CGtk
import Foundation
import GTKHost
import MailroomApp
import MailroomViews
import ReMVVM

/// Uses the real window, and prints what that costs.
struct Session {
  let app: Mailroom
  let windows: MailroomWindows
  let start: ContinuousClock.Instant

  private var window: Node? { app.windows.front.flatMap { windows.host[$0.id] }.map { Node(pointer: $0.cast()) } }
  private func find(_ name: String) -> [Node] { window?.all(name) ?? [] }
  private func top<Model>(_ type: Model.Type) -> Model? { app.windows.front?.top.viewModel as? Model }

  func firstLaunch() async {
    await wait { !find("place").isEmpty }
    top(FoldersModel.self)?.open("inbox")
    await reportLaunch("First launch")
  }

  func secondLaunch() async {
    await reportLaunch("Launch")
    // The check for mail is over by then.
    await pause(3_000)
    report("Longest stall while checking for mail", Stalls.take())
    print("Memory: \(megabytes("VmRSS")) MB, and at most \(megabytes("VmHWM")) MB")
    await click()
    await scroll()
    await search()
    await openAndClose(rounds: 1_000)
  }

  /// The rounds alone, for the tests.
  func checkForLeaks() async {
    await wait { !find("place").isEmpty }
    await openAndClose(rounds: 20)
  }

  private func reportLaunch(_ name: String) async {
    await wait { window.map { gtk_widget_get_mapped($0.pointer) != 0 } == true }
    let mapped = ContinuousClock.now
    await wait { !find("summary").isEmpty }
    await window?.painted()
    report("\(name) to the first row", start.duration(to: .now))
    report("From the window to the first row", mapped.duration(to: .now))
    print("Messages loaded by then: \(app.store.state.mailbox.messages.count)")
    report("Longest stall up to then", Stalls.take())
    await wait { top(MessageListModel.self)?.isLoading == false }
    await window?.painted()
    report("\(name) to all the rows", start.duration(to: .now))
    report("Longest stall while they load", Stalls.take())
  }

  /// Opens unread messages, which updates a row and a count and shows the message.
  private func click() async {
    guard let rows = top(MessageListModel.self)?.rows.value else { preconditionFailure("No list was restored.") }
    var updated: [Duration] = []
    var painted: [Duration] = []
    let list = find("messages")[0]
    let count = find("count")[0]
    for position in rows.indices.lazy.filter({ !rows[$0].isRead }).prefix(50) {
      gtk_widget_activate_action_variant(list.pointer, "list.scroll-to-item", g_variant_new_uint32(guint(position)))
      await pause(100)
      let countBefore = count.text
      let unreadBefore = find("unread").count
      let start = ContinuousClock.now
      gtk_widget_activate_action_variant(list.pointer, "list.activate-item", g_variant_new_uint32(guint(position)))
      updated.append(start.duration(to: .now))
      let isUpdated = count.text != countBefore
      await list.painted()
      painted.append(start.duration(to: .now))
      precondition(
        isUpdated && find("unread").count == unreadBefore - 1, "The click did not update the row and the count.")
    }
    report("A click, until its row and count are updated", updated)
    report("A click, until they are painted", painted)
    await pause(2_000)
  }

  private func scroll() async {
    let list = find("messages")[0]
    let adjustment = gtk_scrollable_get_vadjustment(list.opaque)
    for (name, step) in [("scrolling", 60), ("dragging the scroll bar", gtk_adjustment_get_upper(adjustment) / 310)] {
      var stalls: [Duration] = []
      for _ in 0..<300 {
        Stalls.take()
        gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment) + step)
        await list.painted()
        stalls.append(Stalls.take())
      }
      report("The stall of a frame while \(name)", stalls)
    }
    gtk_adjustment_set_value(adjustment, 0)
  }

  /// Pauses after each key, so that each is searched for.
  private func search() async {
    let field = find("search")[0]
    var keys: [Duration] = []
    var stalls: [Duration] = []
    for text in ["invoice 12", "e", "billing"] {
      for key in text {
        var position: Int32 = -1
        let start = ContinuousClock.now
        gtk_editable_insert_text(field.opaque, String(key), -1, &position)
        keys.append(start.duration(to: .now))
        Stalls.take()
        await pause(500)
        stalls.append(Stalls.take())
      }
      gtk_editable_set_text(field.opaque, "")
      await pause(500)
      stalls.append(Stalls.take())
    }
    report("A search keystroke", keys)
    report("The stall of the search, once typing pauses", stalls)
  }

  /// Exits with a failure if a model is left, or if there are more GTK objects than after ten rounds of warming up.
  private func openAndClose(rounds: Int) async {
    struct Weak { weak var model: AnyObject? }
    app.windows.front?.setRoot(.stack(FoldersRoute()))
    guard let navigator = app.windows.front, let folders = top(FoldersModel.self) else { exit(1) }
    var models: [Weak] = []
    var objectCounts: [Int] = []
    func show(_ open: () -> Void) async {
      let before = app.windows.front?.top.id
      open()
      await wait { app.windows.front?.top.id != before }
      models.append(Weak(model: top(AnyObject.self)))
      await pause(1)
    }

    for round in 1...rounds + 10 {
      let sidebar = navigator.top.router
      await show { folders.open("receipts") }
      if let list = top(MessageListModel.self) {
        await show { list.open(4) }
        list.selection = [4]
        await window?.painted()
        await show(list.moveSelection)
        top(FolderPickerModel.self)?.cancel()
        await show(list.compose)
        top(ComposeModel.self)?.cancel()
        await show { list.openInNewWindow(9) }
        app.windows.front?.top.router.close()
      }
      sidebar.popToHere()
      await pause(1)
      guard round == 10 || round == rounds + 10 else { continue }
      await pause(2_000)
      print(
        "After \(round) rounds: \(models.count { $0.model != nil }) of \(models.count) models and \(Object.live.count) GTK",
        "objects are alive, and memory is \(megabytes("VmRSS")) MB")
      objectCounts.append(Object.live.count)
    }
    if models.contains(where: { $0.model != nil }) || objectCounts[1] > objectCounts[0] { exit(1) }
  }
}
