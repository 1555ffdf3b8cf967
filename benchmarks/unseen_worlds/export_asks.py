"""Questions about the business export. They use names and codes, as people do, and no bare ids."""

from . import asks as a

BUYER = "orders: order_number > customer_id"
COMPANY = "customers: id > company_name"
BILLED = "invoices: invoice_number > order_number"
PERSON = "employees: id > full_name"
DEPARTMENT = "employees: full_name > department_id"
OFFICE = "departments: id > office_id"
ITEM = "order_items: order_number > sku"
BILLING = "customers: company_name > billing_city"
SHIPPING = "customers: company_name > shipping_city"

ASKS = [
    a.chain(
        "customers: company_name > industry",
        "What industry is {x} in?",
        "In which line of business does the customer {x} work?",
    ),
    a.chain(
        "products: sku > product_name", "Which product has the SKU {x}?", "What is {x} called?"
    ),
    a.chain("employees: full_name > job_title", "What is the job title of {x}?", "{x} works as a"),
    a.chain(BILLED, "Which order does invoice {x} cover?", "Invoice {x} was issued for"),
    a.chain("payments: payment_ref > bank_name", "Which bank handled payment {x}?"),
    a.chain(
        f"{BUYER}; {COMPANY}", "Which customer placed order {x}?", "Which company ordered {x}?"
    ),
    a.chain(
        "shipments: tracking_number > carrier_id; carriers: id > carrier_name",
        "Which carrier has shipment {x}?",
        "Who is carrying the parcel with tracking number {x}?",
    ),
    a.chain(
        "products: product_name > supplier_code; suppliers: supplier_code > supplier_name",
        "Who supplies {x}?",
        "From which supplier is the product {x} bought?",
    ),
    a.chain(
        f"{DEPARTMENT}; departments: id > department_name",
        "In which department does {x} work?",
        "{x} belongs to which department?",
    ),
    a.chain(
        "customers: company_name > id; orders: customer_id > order_number",
        "Which order was placed by {x}?",
    ),
    a.chain(
        f"{BILLED}; {BUYER}; {COMPANY}",
        "Which customer's order is billed on invoice {x}?",
        "Invoice {x} is for an order from which company?",
    ),
    a.chain(
        f"{DEPARTMENT}; {OFFICE}; offices: id > office_name",
        "In which office is the department of {x}?",
        "{x} works for a department based at which office?",
    ),
    a.chain(
        f"{ITEM}; products: sku > category_id; categories: id > category_name",
        "Order {x} includes a product from which category?",
    ),
    a.chain(
        f"{BUYER}; customers: id > account_manager_id; {PERSON}",
        "Who is the account manager of the customer that placed {x}?",
    ),
    a.chain(
        f"support_tickets: ticket_number > contact_id; contacts: id > customer_id; {COMPANY}",
        "The contact on ticket {x} works for which customer?",
        "Which company's contact raised support ticket {x}?",
    ),
    a.chain(
        f"payments: payment_ref > invoice_number; {BILLED}; {BUYER}; {COMPANY}",
        "Which customer placed the order whose invoice was settled by payment {x}?",
        "Payment {x} pays an invoice for an order from which company?",
    ),
    a.chain(
        f"{DEPARTMENT}; {OFFICE}; offices: id > region_id; regions: id > region_name",
        "In which region is the office of the department where {x} works?",
        "The department of {x} has its office in which region?",
    ),
    a.chain(
        f"shipments: tracking_number > order_number; {ITEM}; products: sku > supplier_code; "
        "suppliers: supplier_code > supplier_name",
        "Who supplies a product in the order sent as shipment {x}?",
    ),
    a.chain(
        "customers: company_name > id; orders: customer_id > order_number; "
        "shipments: order_number > carrier_id; carriers: id > carrier_name",
        "Which carrier shipped an order placed by {x}?",
    ),
    a.direction(
        f"employees: full_name > manager_id; {PERSON}",
        "Who is the manager of {x}?",
        "To whom does {x} report?",
        "{x} is managed by",
        "Who manages {x}?",
    ),
    a.direction(
        "employees: full_name > id; employees: manager_id > full_name",
        "Who reports to {x}?",
        "Whom does {x} manage?",
        "Which employee is managed by {x}?",
        "{x} is the manager of",
    ),
    a.relation(
        BILLING, SHIPPING, "What is the billing city of {x}?", "In which city is {x} billed?"
    ),
    a.relation(
        SHIPPING,
        BILLING,
        "What is the shipping city of {x}?",
        "To which city are goods for {x} shipped?",
    ),
    a.relation(
        f"{BUYER}; customers: id > billing_city",
        f"{BUYER}; customers: id > shipping_city",
        "What is the billing city of the customer that placed {x}?",
        "In which city is the customer behind order {x} billed?",
    ),
    a.relation(
        "customers: shipping_city > company_name",
        "customers: billing_city > company_name",
        "Which customer has its goods shipped to {x}?",
        "Which company has {x} as its shipping city?",
    ),
    a.conditions(
        "products: brand + material > product_name",
        "Which {x} product is made of {y}?",
        "Which product has the brand {x} and the material {y}?",
    ),
    a.conditions(
        "customers: industry + billing_city > company_name",
        "Which customer in the {x} industry is billed in {y}?",
        "Which {x} company has {y} as its billing city?",
    ),
    a.conditions(
        "shipments: origin_city + destination_city > tracking_number",
        "Which shipment has origin {x} and destination {y}?",
        "Which shipment goes from {x} to {y}?",
    ),
]
