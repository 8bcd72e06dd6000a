#include "count_model.h"

#include <gio/gio.h>

typedef struct {
  GObject parent;
  guint count;
} CountModel;

typedef GObjectClass CountModelClass;

static GType item_type(GListModel *model) { return G_TYPE_OBJECT; }

static guint item_count(GListModel *model) { return ((CountModel *)model)->count; }

// An item has no content: its view asks for its position.
static gpointer item(GListModel *model, guint position) {
  return position < item_count(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void implement_list_model(GListModelInterface *methods) {
  methods->get_item_type = item_type;
  methods->get_n_items = item_count;
  methods->get_item = item;
}

G_DEFINE_TYPE_WITH_CODE(
    CountModel, count_model, G_TYPE_OBJECT, G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, implement_list_model))

static void count_model_class_init(CountModelClass *type) {}

static void count_model_init(CountModel *model) {}

void *count_model_new(void) { return g_object_new(count_model_get_type(), NULL); }

void count_model_splice(void *model, unsigned position, unsigned removed, unsigned added) {
  ((CountModel *)model)->count += added - removed;
  g_list_model_items_changed(model, position, removed, added);
}
