import GTKHost
import ReMVVM
import StargazerApp

extension Screen {
  static func login(_ form: LoginViewModel, in lifetime: Lifetime) -> Screen {
    let fields = [
      TextField("First name", editing: TwoWayValue(form.firstName), in: lifetime),
      TextField("Last name", editing: TwoWayValue(form.lastName), in: lifetime),
    ]
    for field in fields { field.onReturn(in: lifetime) { form.submit.send() } }

    let submit = Button("Log in", in: lifetime) { form.submit.send() }.styled("suggested-action")
    form.canSubmit.bind(to: submit, \.isEnabled, in: lifetime)
    let problem = Label("", .paragraph).styled("problem")
    form.problem.select { $0 ?? "" }.bind(to: problem, \.text, in: lifetime)

    let content = page([
      Icon("starred").styled("emblem", "starred"),
      Label("Welcome to Stargazer").styled("title-1"),
      Label("Browse the most starred repositories.").styled("dim-label"),
      Box(.vertical, spacing: 10, fields + [submit]).styled("form", "page"),
      problem,
    ])
    return Screen(title: "Log in", content: content)
  }

  static func profile(_ viewModel: CurrentValue<GreetingViewModel>, in lifetime: Lifetime) -> Screen {
    let greeting = Label("", .paragraph).styled("title-1")
    viewModel.select(\.greeting).bind(to: greeting, \.text, in: lifetime)
    let logOut = Button("Log out", in: lifetime) { viewModel.value.logOut() }

    let content = page([
      Icon("avatar-default").styled("emblem", "dim-label"), greeting, logOut.styled("pill").centred(.horizontal),
    ])
    return Screen(title: AppTab.profile.title, content: content)
  }
}
