"""This package reads word processors' files, by repairing them and having Mammoth or Pandoc make HTML of them."""
