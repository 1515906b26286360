from django.urls import URLPattern

app_name = "tryouts"

urlpatterns: list[URLPattern] = []
