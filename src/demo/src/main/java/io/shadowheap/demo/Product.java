package io.shadowheap.demo;

record Product(int id, String name, String description, long priceCents) {}
