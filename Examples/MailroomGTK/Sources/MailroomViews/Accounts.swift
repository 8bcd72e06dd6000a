import GTKHost
import MailroomApp
import ReMVVM

extension Screen {
  static func accounts(_ model: AccountsModel, in lifetime: Lifetime) -> Screen {
    var buttons = Account.allCases.map { account in
      let icon = Icon(account == model.current ? "object-select" : "avatar-default")
      let face = Box(.horizontal, spacing: 10, [icon, Label(account.name, .truncated)])
      return Button("Use \(account.name)", showing: face, in: lifetime) { model.choose(account) }.styled("flat")
    }
    if model.current != nil { buttons.append(Button("Log Out…", in: lifetime, action: model.logOut)) }
    return Screen(title: "Accounts", content: Box(.vertical, spacing: 6, buttons).styled("bar").atLeast(width: 260))
  }
}
