// Apple states no nullability for NSObject's selector parameters, so Swift sees them as implicitly unwrapped.

#import "Attributes.h"

typedef _Bool BOOL;
typedef long NSInteger;
typedef unsigned long NSUInteger;

@class NSString;

@protocol NSObject
@property(readonly) NSUInteger hash;
@property(readonly, copy, nonnull) NSString *description;
- (BOOL)isEqual:(nullable id)object;
- (BOOL)respondsToSelector:(SEL)aSelector;
@end

__attribute__((objc_root_class))
@interface NSObject <NSObject>
- (nonnull instancetype)init DESIGNATED;
- (nullable id)forwardingTargetForSelector:(SEL)aSelector;
@end

typedef OPEN_ENUM(NSUInteger, objc_AssociationPolicy) {
  OBJC_ASSOCIATION_ASSIGN = 0,
  OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
};

void objc_setAssociatedObject(
    id _Nonnull object, const void *_Nonnull key, id _Nullable value, objc_AssociationPolicy policy);
