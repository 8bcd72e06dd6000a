import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

@MainActor @Suite(.remvvm) struct AdoptionTests {
  let library = Library()
  let views = PageController.views
  let stack = UINavigationController()
  let delegate = OwnDelegate()
  let answers = Log<Int?>()
  let window: UIWindow

  init() async {
    stack.viewControllers = [PageController("old"), PageController("older")]
    stack.delegate = delegate
    window = UIWindow.showing(stack)
    await window.rest()
  }

  @discardableResult
  private func ask(in own: UINavigationController? = nil, then next: @escaping @MainActor () -> Void = {}) async -> Work
  {
    let work = library.store.lifetime.run {
      let stack = own ?? stack
      answers.add(
        await stack.push(QuestionRoute(), store: library.store, routes: library.routes, views: views))
      next()
    }
    await window.rest()
    return work
  }

  @Test func aFlowAnswersOnceItsScreensHaveGoneSoTheNextLineCanPush() async {
    await ask { stack.pushViewController(PageController("next"), animated: true) }
    #expect(window.titles == ["old", "older", "question"])
    weak let controller = window.page
    controller?.viewModel?.finish(7)
    await window.rest()
    #expect(answers.values == [7] && window.titles == ["old", "older", "next"] && controller == nil)
  }

  @Test(arguments: [1, 2]) func goingBackToOrPastTheCallerAnswersNil(count: Int) async {
    await ask()
    stack.goBack(by: count)
    await window.rest()
    #expect(answers.values == [nil] && stack.viewControllers.count == 3 - count)
  }

  @Test func theAppsDelegateHearsEverythingAndIsGivenBack() async {
    await ask()
    #expect(stack.delegate?.responds(to: Selector("navigationController:animationControllerForOperation:")) == false)
    stack.goBack()
    await window.rest()
    #expect(delegate.calls == ["will show question", "did show question", "will show older", "did show older"])
    #expect(stack.delegate === delegate)
  }

  @Test func aScreenThatMakesItselfTheDelegateDoesNotHideTheEnd() async {
    let later = OwnDelegate()
    views.add(PageViewModel.self) { _, _ in
      stack.delegate = later
      return PageController("question")
    }
    await ask()
    stack.goBack()
    await window.rest()
    #expect(answers.values == [nil] && stack.delegate === later)
  }

  @Test func flowsRunInsideOneAnother() async {
    await ask()
    await ask()
    window.page?.viewModel?.finish(2)
    await window.rest()
    stack.goBack()
    await window.rest()
    #expect(answers.values == [2, nil] && window.titles == ["old", "older"] && stack.delegate === delegate)
  }

  @Test func cancellingTheCallerClosesTheFlow() async {
    await ask().cancel()
    await window.rest()
    #expect(answers.values == [nil] && window.titles == ["old", "older"] && stack.delegate === delegate)
  }

  @Test func aNewRootFromMiddlewareClosesOnlyTheFlow() async {
    await ask()
    library.store.dispatcher.navigate { $0.setRoot(.stack(PageRoute("login"))) }
    await window.rest()
    #expect(answers.values == [nil] && window.titles == ["old", "older"])
  }

  @Test func aFlowSurvivesItsOwnFullScreenModalAndEndsWithItsDismissedController() async {
    let sheet = UINavigationController()
    sheet.viewControllers = [PageController("own")]
    stack.present(sheet, animated: true)
    await ask(in: sheet)
    library.store.dispatcher.navigate { $0.top.router.present(PageRoute("cover"), as: .fullScreen) }
    await window.rest()
    #expect(answers.values == [] && window.titles == ["cover"])
    stack.dismiss(animated: true)
    await window.rest()
    #expect(answers.values == [nil])
  }
}
