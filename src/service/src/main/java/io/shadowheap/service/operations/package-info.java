/** What an operator watches: readiness and Prometheus metrics. Only reads from the other packages. */
@NullMarked
package io.shadowheap.service.operations;

import org.jspecify.annotations.NullMarked;
