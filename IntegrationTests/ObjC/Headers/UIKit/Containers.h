#import "Controls.h"
#import "ViewController.h"

BEGIN_NONNULL

@class UINavigationController, UISplitViewController, UITabBarController;

// MARK: Stacks

MAIN_ACTOR
@interface UINavigationItem : NSObject
@property(nonatomic, copy, nullable) UIAction *backAction;
@end

MAIN_ACTOR
@protocol UINavigationControllerDelegate <NSObject>
@optional
- (void)navigationController:(UINavigationController *)navigationController
       didShowViewController:(UIViewController *)viewController
                    animated:(BOOL)animated;
@end

// It has no `init` of its own. A subclass gets one only by inheriting all four of these.
MAIN_ACTOR
@interface UINavigationController : UIViewController
- (instancetype)initWithNavigationBarClass:(nullable Class)navigationBarClass
                              toolbarClass:(nullable Class)toolbarClass DESIGNATED;
- (instancetype)initWithRootViewController:(UIViewController *)rootViewController DESIGNATED;
- (instancetype)initWithNibName:(nullable NSString *)nibNameOrNil bundle:(nullable NSBundle *)nibBundleOrNil DESIGNATED;
- (nullable instancetype)initWithCoder:(NSCoder *)aDecoder DESIGNATED;
@property(nonatomic, weak, nullable) id<UINavigationControllerDelegate> delegate;
@property(nonatomic, copy) NSArray<__kindof UIViewController *> *viewControllers;
- (void)setViewControllers:(NSArray<UIViewController *> *)viewControllers animated:(BOOL)animated;
- (nullable UIViewController *)popViewControllerAnimated:(BOOL)animated;
- (nullable NSArray<__kindof UIViewController *> *)popToViewController:(UIViewController *)viewController
                                                              animated:(BOOL)animated
    SWIFT_NAME(popToViewController(_:animated:));
- (nullable NSArray<__kindof UIViewController *> *)popToRootViewControllerAnimated:(BOOL)animated;
@end

@interface UIViewController (Stacks)
@property(nonatomic, readonly, strong) UINavigationItem *navigationItem;
@property(nonatomic, readonly, strong, nullable) UINavigationController *navigationController;
@end

// MARK: Tabs

MAIN_ACTOR
@interface UITabBarItem : UIBarItem
@property(nonatomic, copy, nullable) NSString *badgeValue;
@end

MAIN_ACTOR
@protocol UITabBarControllerDelegate <NSObject>
@optional
- (void)tabBarController:(UITabBarController *)tabBarController
    didSelectViewController:(UIViewController *)viewController;
@end

MAIN_ACTOR
@interface UITabBarController : UIViewController
@property(nonatomic, weak, nullable) id<UITabBarControllerDelegate> delegate;
@property(nonatomic, copy, nullable) NSArray<__kindof UIViewController *> *viewControllers;
@property(nonatomic, assign, nullable) __kindof UIViewController *selectedViewController;
@property(nonatomic) NSUInteger selectedIndex;
- (void)setViewControllers:(nullable NSArray<__kindof UIViewController *> *)viewControllers animated:(BOOL)animated;
@end

@interface UIViewController (Tabs)
@property(nonatomic, strong, null_resettable) UITabBarItem *tabBarItem;
@end

// MARK: Split views

typedef OPEN_ENUM(NSInteger, UISplitViewControllerStyle) {
  UISplitViewControllerStyleDoubleColumn = 1,
  UISplitViewControllerStyleTripleColumn,
} SWIFT_NAME(UISplitViewController.Style);

typedef OPEN_ENUM(NSInteger, UISplitViewControllerColumn) {
  UISplitViewControllerColumnPrimary,
  UISplitViewControllerColumnSupplementary,
  UISplitViewControllerColumnSecondary,
  UISplitViewControllerColumnCompact,
} SWIFT_NAME(UISplitViewController.Column);

typedef OPEN_ENUM(NSInteger, UISplitViewControllerDisplayMode) {
  UISplitViewControllerDisplayModeOneBesideSecondary = 2,
  UISplitViewControllerDisplayModeTwoDisplaceSecondary = 6,
} SWIFT_NAME(UISplitViewController.DisplayMode);

// Unlike the other delegates, it does not refine NSObject.
MAIN_ACTOR
@protocol UISplitViewControllerDelegate
@optional
- (void)splitViewControllerDidCollapse:(UISplitViewController *)svc;
- (void)splitViewControllerDidExpand:(UISplitViewController *)svc;
@end

MAIN_ACTOR
@interface UISplitViewController : UIViewController
- (instancetype)initWithStyle:(UISplitViewControllerStyle)style DESIGNATED;
- (instancetype)initWithNibName:(nullable NSString *)nibNameOrNil bundle:(nullable NSBundle *)nibBundleOrNil DESIGNATED;
- (nullable instancetype)initWithCoder:(NSCoder *)coder DESIGNATED;
@property(nonatomic, weak, nullable) id<UISplitViewControllerDelegate> delegate;
@property(nonatomic, copy) NSArray<__kindof UIViewController *> *viewControllers;
@property(nonatomic, readonly, getter=isCollapsed) BOOL collapsed;
@property(nonatomic) UISplitViewControllerDisplayMode preferredDisplayMode;
- (void)setViewController:(nullable UIViewController *)vc forColumn:(UISplitViewControllerColumn)column;
- (nullable __kindof UIViewController *)viewControllerForColumn:(UISplitViewControllerColumn)column;
@end

END_NONNULL
