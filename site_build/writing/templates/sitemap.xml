<?xml version="1.0" encoding="UTF-8"?>
{#- MkDocs' dates are left out, since they are the day of the build, not of any change, and would make two builds differ. #}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for file in pages if file.page.canonical_url %}
  <url><loc>{{ file.page.canonical_url | e }}</loc></url>
{%- endfor %}
</urlset>
