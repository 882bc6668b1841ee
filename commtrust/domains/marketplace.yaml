# Sellers on eBay, Amazon and the like.
item: [product, quality, condition, size, colour, material, description, performance, taste, design, selection]
delivery: [shipping, dispatch, courier, tracking, arrival]
communication: [support, response, refund, returns, staff, cancellation]
price: [value, cost, fees, discount, billing]
packaging: [packing, wrapping]
seller: [overall, company, shop, transaction, experience, recommend, honesty]
