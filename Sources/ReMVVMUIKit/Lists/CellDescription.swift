#if canImport(UIKit) && !os(watchOS) && !os(tvOS)
  import UIKit

  /// The class of a cell or a header, with the view model that it is to show. A bound list asks for one for each row.
  ///
  ///     switch row.content {
  ///     case .post(let post): CellDescription(PostCell.self, showing: post)
  ///     case .advert(let advert): CellDescription(AdvertCell.self, showing: advert)
  ///     }
  ///
  /// The list registers the class, dequeues a view and configures it.
  @MainActor public struct CellDescription<Base: UIView> {
    let type: AnyClass
    let configure: @MainActor (UIView) -> Void

    private init<View: Configurable>(type: View.Type, viewModel: View.ViewModel) {
      self.type = type
      configure = { ($0 as? View)?.configure(with: viewModel) }
    }

    /// Describes a cell of a table view.
    public init<Cell: UITableViewCell & Configurable>(_ cell: Cell.Type, showing viewModel: Cell.ViewModel)
    where Base == UITableViewCell {
      self.init(type: cell, viewModel: viewModel)
    }

    /// Describes a cell of a collection view.
    public init<Cell: UICollectionViewCell & Configurable>(_ cell: Cell.Type, showing viewModel: Cell.ViewModel)
    where Base == UICollectionViewCell {
      self.init(type: cell, viewModel: viewModel)
    }

    /// Describes a header of a collection view.
    public init<Header: UICollectionReusableView & Configurable>(
      _ header: Header.Type, showing viewModel: Header.ViewModel
    ) where Base == UICollectionReusableView {
      self.init(type: header, viewModel: viewModel)
    }
  }
#endif
