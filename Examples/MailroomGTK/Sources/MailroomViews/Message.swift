import Foundation
import GTKHost
import MailroomApp
import ReMVVM

extension Screen {
  static func message(_ model: MessageModel, in lifetime: Lifetime) -> Screen {
    let initial = Label().styled("initial").centred(.vertical)
    let sender = Label("", .truncated).styled("heading")
    CurrentValue(model, \.sender).subscribe(in: lifetime) {
      sender.text = $0
      initial.text = String($0.prefix(1))
    }

    // Only a message's status can change.
    let message = model.message
    let date = Label(message?.date.formatted(date: .long, time: .shortened) ?? "", .truncated).styled("dim-label")
    let parts = [
      Label(message?.subject ?? "", .text).styled("title-2"),
      Box(.horizontal, spacing: 12, [initial, Box(.vertical, spacing: 2, [sender, date]).centred(.vertical)]),
      Label(message?.body ?? "", .text),
    ]
    return Screen(
      title: CurrentValue(model, \.sender),
      content: Scroller(Box(.vertical, spacing: 20, parts).styled("page")).styled("view"),
      trailing: [Button("Close as Unread", icon: "mail-unread", in: lifetime, action: model.markUnread)])
  }
}
