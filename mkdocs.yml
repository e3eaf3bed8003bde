site_name: Tableside
