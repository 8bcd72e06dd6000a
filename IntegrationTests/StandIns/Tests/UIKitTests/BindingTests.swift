import ReMVVMTesting
import ReMVVMUIKit
import TestSupport
import Testing
import UIKit

@MainActor @Suite(.remvvm) struct BindingTests {
  let lifetime = Lifetime()

  @Test func aControlSendsItsEventsUntilTheLifetimeEnds() {
    let button = UIButton(type: .system)
    let taps = Log<Void>()
    button.taps.subscribe(in: lifetime, taps.add)
    button.sendActions(for: .primaryActionTriggered)
    button.sendActions(for: .valueChanged)
    lifetime.end()
    #expect(taps.values.count == 1 && button.actions.isEmpty)
  }

  @Test func aBarButtonServesManySubscribersAndKeepsItsTitle() {
    let item = UIBarButtonItem(title: "Done")
    let taps = Log<Void>()
    item.taps.subscribe(in: lifetime, taps.add)
    item.taps.subscribe(in: lifetime, taps.add)
    item.primaryAction?.perform()
    #expect(taps.values.count == 2 && item.title == "Done")
  }

  @Test func aFieldShowsWhatTheStoreMadeOfAnEdit() {
    let store = Library().store
    let field = UITextField()
    TwoWayValue(store.select(\.name)) { store.dispatch(action: Rename(name: $0)) }.bind(to: field, in: lifetime)
    #expect(field.text == "Ada")
    field.type("Bo")
    #expect(field.text == "BO")
    field.type("BO1")
    #expect(field.text == "BO" && store.state.name == "BO")
  }

  @Test func aSwitchAndASliderBindBothWays() {
    let isOn = ValueSignal(true)
    let toggle = UISwitch()
    let level = ValueSignal(0.25)
    let slider = UISlider()
    TwoWayValue(isOn).bind(to: toggle, in: lifetime)
    TwoWayValue(level).bind(to: slider, in: lifetime)
    #expect(toggle.isOn && slider.value == 0.25)
    toggle.isOn = false
    slider.value = 0.5
    for control in [toggle, slider] { control.sendActions(for: .valueChanged) }
    #expect(!isOn.value && level.value == 0.5)
  }

  @Test func aRefreshControlSpinsUntilItsWorkReturnsOrIsCancelled() async {
    let control = UIRefreshControl()
    let clock = ManualClock.ofTest()
    control.onRefresh(in: lifetime) { try? await clock.sleep(for: .seconds(2)) }
    control.pull()
    await clock.advance(by: .seconds(1))
    #expect(control.isRefreshing)
    await clock.advance(by: .seconds(1))
    #expect(!control.isRefreshing)
    control.pull()
    lifetime.end()
    #expect(!control.isRefreshing)
  }

  @Test func bindingsKeepNoViewAlive() {
    let rows = ValueSignal<Entities<Row>>([Row(id: 1)])
    var views: (field: UITextField, table: UITableView, refresh: UIRefreshControl)? = (.init(), .init(), .init())
    weak let field = views?.field
    weak let table = views?.table
    weak let refresh = views?.refresh
    if let views {
      TwoWayValue(ValueSignal("")).bind(to: views.field, in: lifetime)
      rows.bind(to: views.table, cell: TableCell.self, in: lifetime)
      views.refresh.onRefresh(in: lifetime) {}
    }
    views = nil
    #expect(field == nil && table == nil && refresh == nil)
  }
}

private struct Row: Identifiable, Equatable {
  let id: Int
}

private final class TableCell: UITableViewCell, Configurable {
  func configure(with row: Row) {}
}
