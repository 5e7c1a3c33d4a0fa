import { expect, it } from "vitest";
import { documentIn, routesIn } from "../../support/http.ts";

const URLS =
  "from django.urls import include, path, re_path\nfrom rest_framework import generics, mixins, routers, serializers, viewsets\n";
const site = (urls) => ({
  "manage.py": "",
  "site/settings.py": 'ROOT_URLCONF = "site.urls"',
  "site/urls.py": URLS + urls,
});

it.each([
  [
    "a router that takes over another's viewsets",
    site(`class Pets(mixins.ListModelMixin, viewsets.GenericViewSet): pass
pets = routers.SimpleRouter()
pets.register("pets", Pets)
router = routers.DefaultRouter()
router.registry.extend(pets.registry)
urlpatterns = router.urls`),
    ["GET /pets/ → Pets"],
  ],
  [
    "a project whose folder is also a package, and views of other projects",
    {
      "web/__init__.py": "",
      "web/manage.py": "",
      "web/site/__init__.py": "",
      "web/site/settings.py": 'ROOT_URLCONF = "site.urls"',
      "web/site/urls.py": `${URLS}from . import more\nurlpatterns = [path("a/", include(more))]`,
      "web/site/more.py": `${URLS}from django.contrib.auth.views import LoginView\nclass Form: pass\ndef b(request): pass\nurlpatterns = [path("in", LoginView.as_view(form_class=Form)), path("b", user_passes_test(lambda u: u)(b))]`,
    },
    ["ANY /a/b → b", "GET /a/in", "POST /a/in"],
  ],
  [
    "included modules, functions and classes",
    {
      ...site(
        'from blog import urls as blog_urls\nurlpatterns = [path("blog/", include("blog.urls")), path("other/", include("other.urls")), path("admin/", admin.site.urls)]\nurlpatterns += [path("old/", include((blog_urls, "old")))]',
      ),
      "blog/__init__.py": "",
      "blog/urls.py": `${URLS}from . import views\nurlpatterns = [path("<int:id>/", views.Post.as_view()), re_path(r"^(?P<year>[0-9]{4})$", login_required(views.year))]`,
      "blog/views.py":
        "from django.views.generic import DetailView\nclass Post(DetailView): pass\n@require_POST\ndef year(request): pass",
    },
    ["GET /blog/{id}/ → Post", "GET /old/{id}/ → Post", "POST /blog/{year} → year", "POST /old/{year} → year"],
  ],
  [
    "generic views, and a viewset's actions by method",
    site(
      'class Cats(generics.ListCreateAPIView):\n    def create(self, request): pass\nclass Dogs(viewsets.ViewSet):\n    def bark(self, request): pass\ndef any(request): pass\nurlpatterns = [path("cats", Cats.as_view()), path("dogs", Dogs.as_view({"put": "bark"})), path("", any)]',
    ),
    ["ANY / → any", "GET /cats → Cats", "POST /cats → Cats.create", "PUT /dogs → Dogs.bark"],
  ],
  [
    "routers, viewsets and extra actions",
    site(`from rest_framework_nested.routers import NestedSimpleRouter
class Users(viewsets.ReadOnlyModelViewSet):
    lookup_field = "name"
    @action(detail=True, methods=["post"], url_path="set-key")
    def key(self, request): pass
    @key.mapping.delete
    def drop(self, request): pass
class Pets(mixins.CreateModelMixin, viewsets.GenericViewSet): pass
router = routers.DefaultRouter()
router.register(r"users", Users)
nested = NestedSimpleRouter(router, "users", lookup="user", trailing_slash=False)
nested.register("pets", Pets)
urlpatterns = [path("api/", include(router.urls))] + nested.urls`),
    [
      "DELETE /api/users/{name}/set-key/ → Users.drop",
      "GET /api/users/ → Users",
      "GET /api/users/{name}/ → Users",
      "POST /api/users/{name}/set-key/ → Users.key",
      "POST /users/{user_name}/pets → Pets",
    ],
  ],
  [
    "patterns that no settings lead to",
    { "urls.py": `${URLS}def a(request): pass\nurlpatterns = [path("a", a)]` },
    ["ANY {?prefix}/a → a"],
  ],
])("reads %s", async (_, files, routes) => {
  expect(await routesIn(files)).toEqual(routes);
});

it("documents a generic view from its serializer", async () => {
  const { paths } = await documentIn(
    site(`class CatSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField()
class Cats(generics.CreateAPIView):
    serializer_class = CatSerializer
urlpatterns = [path("cats", Cats.as_view())]`),
  );
  const { requestBody, responses } = paths["/cats"].post;
  expect(requestBody.content["application/json"].schema).toEqual({
    type: "object",
    properties: { name: { type: "string" } },
    required: ["name"],
  });
  expect(responses[201].content["application/json"].schema.properties.id).toEqual({ type: "integer" });
});
